"""The public routes, as docs/serving.md describes them."""

import json
import re
import shlex
import shutil
import socket
from http.client import HTTPConnection
from threading import Thread
from urllib.parse import urlsplit

import pytest
import uvicorn
from pytest import approx
from starlette.applications import Starlette

import han
from benchmarks.server import ROOT
from han.app import server
from han.app.api import MAX_BYTES, MOST_TEXTS
from han.models import listing
from tests.cases import REVIEW, TINY

JSON = {"Content-Type": "application/json"}


def call(url, body, headers=JSON, method="POST", path="/api/explain"):
    connection = HTTPConnection(urlsplit(url).netloc, timeout=60)
    connection.request(method, path, json.dumps(body) if isinstance(body, dict) else body, headers)
    with connection.getresponse() as response:
        return response.status, response.read(), response.headers


def test_it_answers_with_the_explanation(app, model):
    text = f"{REVIEW} 👍 \ud800"
    status, content, _ = call(app, {"text": text, "checkpoint": "stars"})
    assert (status, json.loads(content)) == (200, model.explain(text).to_dict())


def ask(url, route, body=None):
    status, content, _ = call(url, body, method="GET" if body is None else "POST", path=route)
    return status, json.loads(content)


def test_it_adds_a_method_and_a_breakdown_and_reads_all_on_request(app, model):
    text = f"<b>{REVIEW}</b>"
    for how in ({}, {"verbatim": True}):
        more = {"method": "shapley", "breakdown": True, "checkpoint": "stars"}
        result = model.explain(text, **how).with_breakdown(model.breakdown(text, **how))
        result = result.with_effects(model.effects(text, method="shapley", **how))
        assert bool(result.skipped) != bool(how)
        assert ask(app, "/api/explain", {"text": text} | more | how) == (200, result.to_dict())


def test_many_texts_are_predicted_by_a_listed_hash(app, model):
    listed = {each.pop("name"): each for each in ask(app, "/api/checkpoints")[1]["checkpoints"]}
    assert listed["stars"] == {"labels": list(model.labels), "hash": model.hash}
    texts = [REVIEW, "ξζψ ωφχ ψξζ φχω"]
    _, answer = ask(app, "/api/predict", {"texts": texts, "checkpoint": model.hash})
    assert answer["results"] == [
        {"label": each.label, "probabilities": approx(each.probabilities), "readable": readable}
        for each, readable in zip(model.explain_many(texts), (True, False), strict=True)
    ]
    for body, status, cause in (
        ({"texts": ["a"] * (MOST_TEXTS + 1)}, 413, "1,000"),
        ({"texts": ["a", "a" * 200_001]}, 413, "200,000"),
        ({"texts": ["a", " "]}, 400, "Text 1"),
        ({"texts": ["a"], "checkpoint": "0" * 64}, 404, "no checkpoint"),
    ):
        found, answer = ask(app, "/api/predict", body)
        assert (found, cause in answer["error"]) == (status, True)


@pytest.fixture
def here():
    """The routes, served by this process, so that a test can see the log and plant a fault."""
    serving = uvicorn.Server(
        uvicorn.Config(Starlette(routes=server.routes()), log_config=None, access_log=False)
    )
    with socket.create_server(("127.0.0.1", 0)) as place:
        (thread := Thread(target=serving.run, args=([place],))).start()
        yield f"http://127.0.0.1:{place.getsockname()[1]}"
        serving.should_exit = True
        thread.join()


def test_a_service_lists_its_own_models_and_logs_each_fault_with_no_text(
    here, model, tmp_path, caplog, monkeypatch
):
    mine = shutil.copy(model.path, tmp_path / "mine.safetensors")
    listing.include([str(mine), "py:tests.app.functions:tally"], only=True)
    well = {"status": "ok", "checkpoints": [{"name": "mine"}, {"name": "tally"}]}
    assert ask(here, "/api/health") == (200, well)
    assert ask(here, "/api/explain", {"text": "secret", "checkpoint": "imdb"})[0] == 404
    assert ask(here, "/api/secret")[0] == ask(here, "/api/page/secret", {})[0] == 404
    status, answer = ask(here, "/api/predict", {"texts": ["secret boom"], "checkpoint": "tally"})
    assert (status, "tally" in answer["error"]) == (503, True)

    with monkeypatch.context() as patch:
        patch.setattr(han.Explanation, "to_dict", lambda result: {}[result.text])
        assert ask(here, "/api/explain", {"text": "secret"})[0] == 500
    mine.unlink()
    assert ask(here, "/api/explain", {"text": "secret"})[0] == 503
    status, answer = ask(here, "/api/health")
    assert (status, ["error" in each for each in answer["checkpoints"]]) == (503, [True, False])

    log = "\n".join(each.getMessage() for each in caplog.records if each.name == "han")
    assert re.findall(r"(\d+) at ", log) == ["404", "404", "404", "503", "500", "503"]
    assert all(word in log for word in ("'tally'", "ValueError", "KeyError", "'mine'"))
    assert "secret" not in log


@pytest.mark.parametrize(
    "fields",
    [
        {"methods": ["shapley", "shapley"]},
        {"checkpoints": ["stars", "stars"]},
        {"checkpoints": ["stars", "moods"], "methods": ["attention", "shapley"]},
    ],
)
def test_a_view_that_no_page_could_have_is_refused(app, fields):
    view = {"text": REVIEW, "checkpoints": ["stars"]} | fields
    assert ask(app, "/api/page/picture", {"view": view})[0] == 400


def test_the_manuals_curl_works_and_the_checkpoint_may_be_left_out(app):
    manual = (ROOT / "docs/serving.md").read_text("utf-8")
    words = shlex.split(re.search(r"curl .*?}'", manual, re.S)[0].replace("\\\n", ""))
    header, body = (words[words.index(flag) + 1] for flag in ("-H", "-d"))
    text = json.loads(body)["text"]
    for sent in (body, {"text": text}):
        found = json.loads(call(app, sent, dict([header.split(": ")]))[1])
        assert found["probabilities"] == approx(han.load().explain(text).probabilities)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"text": " "}, 400, "empty"),
        ({"text": 3}, 400, "text"),
        ({}, 400, "text"),
        ({"text": "a", "checkpont": "stars"}, 400, "checkpont"),
        ({"text": "a", "checkpoint": str(TINY)}, 404, "no checkpoint"),
        ({"text": "a", "checkpoint": "broken"}, 503, "truncated"),
        ({"text": "a", "checkpoint": "py:tests.app.functions:tally"}, 404, "no checkpoint"),
        ({"text": "a", "method": "magic"}, 400, "magic"),
        ({"text": "a" * 200_001}, 413, "200,000"),
        ("[1]", 400, "object"),
        ("{", 400, "not JSON"),
        (b"\xff\xfe\xfa", 400, "not JSON"),
        ("[" * 100_000, 400, "not JSON"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_its_cause(app, body, status, cause):
    found, content, _ = call(app, body)
    assert (found, cause in json.loads(content)["error"]) == (status, True)


def test_a_body_past_the_limit_is_refused_unread(app):
    status, content, _ = call(app, None, JSON | {"Content-Length": str(MAX_BYTES + 1)})
    assert (status, f"{MAX_BYTES:,} bytes" in json.loads(content)["error"]) == (413, True)
    assert call(app, iter([b" " * (MAX_BYTES + 1)]))[0] == 413  # in chunks, with no length


@pytest.mark.parametrize("path", ["/api/explain", "/api/page/picture"])
def test_another_sites_form_or_script_is_refused(app, path):
    for kind in ("text/plain", "application/x-www-form-urlencoded", "multipart/form-data"):
        assert call(app, {"text": REVIEW}, {"Content-Type": kind}, path=path)[0] == 415
    asking = {"Origin": "http://127.0.0.1:1", "Access-Control-Request-Method": "POST"}
    assert "access-control-allow-origin" not in call(app, None, asking, "OPTIONS", path)[2]


def test_a_get_is_told_to_post(app):
    status, content, _ = call(app, None, method="GET")
    assert (status, "POST" in json.loads(content)["error"]) == (405, True)


def test_only_scripts_are_served(app):
    def status(name):
        return call(app, None, method="GET", path=f"/api/page/scripts/{name}")[0]

    assert (status("app/scripts/tab.js"), status("app/server.py")) == (200, 404)
