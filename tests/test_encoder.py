import os
import socket
import subprocess
import sys

import huggingface_hub
import numpy as np
import pytest
from pytest import approx

from han import encoder
from han.errors import HanError
from tests.encoders import real_encoder

TEXTS = ["The parcel came late.", "It runs small.", "Delivery took far too long", "", "a\ud800b"]


@pytest.fixture
def real(unavailable, monkeypatch):
    monkeypatch.delenv(encoder.VARIABLE, raising=False)
    return real_encoder(unavailable)


def test_texts_that_mean_the_same_are_close(real):
    shares = []
    vectors = real.embed([*TEXTS, "word " * 5000], shares.append)
    assert np.linalg.norm(vectors, axis=1) == approx(1, abs=1e-5)
    assert vectors[0] @ vectors[2] > vectors[0] @ vectors[1] + 0.2
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert real.embed([]).shape == (0, encoder.DIMENSIONS)


def test_order_and_repeats_change_no_vector(real):
    assert (real.embed(TEXTS[::-1] + TEXTS[:1])[:-1] == real.embed(TEXTS)[::-1]).all()


def test_its_words_start_with_the_commonest(real):
    assert real.words()[:3] == ["the", "of", "and"]


@pytest.mark.parametrize(
    ("text", "latin", "english"),
    [
        ("Refund please, order 4411 arrived broken", True, True),
        ("Le colis est arrivé cassé, je voudrais un remboursement", True, False),
        ("包裹 iPhone 到的时候已经坏了", False, False),
        ("1234", False, False),
    ],
)
def test_it_tells_english_from_other_languages(real, text, latin, english):
    assert (encoder.could_be_english([text]), real.reads([text])) == (latin, english)


def test_it_can_be_switched_off(monkeypatch):
    monkeypatch.setenv(encoder.VARIABLE, "off")
    with pytest.raises(encoder.EncoderUnavailableError):
        encoder.load()


def test_a_wrong_folder_is_not_passed_over(tmp_path):
    with pytest.raises(HanError, match="must hold whole copies") as refusal:
        encoder.load(tmp_path)
    assert not isinstance(refusal.value, encoder.EncoderUnavailableError)


def test_a_hub_that_refuses_the_connection_is_not_retried(tmp_path):
    with socket.socket() as closed:  # bound, but not listening
        closed.bind(("127.0.0.1", 0))
        hub = {
            "HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}",
            "HF_HUB_CACHE": str(tmp_path),
            "no_proxy": "127.0.0.1",
            encoder.VARIABLE: "",
        }
        program = [sys.executable, "-c", "import han.encoder as e; e.load()"]
        errors = subprocess.run(
            program, env=os.environ | hub, capture_output=True, text=True
        ).stderr
    assert "EncoderUnavailableError" in errors.splitlines()[-1]
    assert "Retrying" not in errors


def test_a_download_that_is_refused_midway_leaves_the_fallback(monkeypatch):
    def refuse(*_, **__):
        raise RuntimeError("Data processing error: HTTP status client error (403 Forbidden)")

    monkeypatch.delenv(encoder.VARIABLE, raising=False)
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *_, **__: None)
    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", lambda *_, **__: None)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", refuse)
    with pytest.raises(encoder.EncoderUnavailableError):
        encoder.load()


def test_telemetry_is_off_before_onnxruntime_is_imported(tmp_path):
    program = f"""
import os, sys
from han import encoder
def watch(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"))
sys.addaudithook(watch)
encoder.load({str(tmp_path)!r})
"""
    settings = os.environ | {"HOME": str(tmp_path), "ORT_DISABLE_TELEMETRY": "0"}
    done = subprocess.run([sys.executable, "-c", program], env=settings, capture_output=True)
    assert (done.stdout.split(), list(tmp_path.iterdir())) == ([b"1"], [])
