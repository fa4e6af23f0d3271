"""The general encoder: a small pretrained model that turns an English text into one vector.

It gives new checkpoints their first word vectors, and finds clauses that mean the same. It never
gives a verdict. This module is the one place that downloads it.
"""

import io
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from han.display import valid
from han.errors import HanError
from han.progress import Progress

NAME = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
LICENCE = "Apache 2.0"
VARIABLE = "HAN_ENCODER"  # a folder that holds FILES, or OFF
OFF = "off"
FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
DIMENSIONS = 384
MAX_TOKENS = 256  # the encoder reads no further
BATCH_TOKENS = 1024
HUB_TIMEOUT = 5  # seconds
ENGLISH = 0.65  # the encoder knows 90% of the words of English text, and under 50% of French


class EncoderUnavailableError(HanError):
    """The encoder is switched off, or can't be downloaded. Callers may go on without it."""


class Encoder:
    """Safe to share between threads. Each call computes on one thread."""

    def __init__(self, folder: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it is read once, as onnxruntime is imported
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()  # Windows' tracing ignores the variable
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / FILES[0]))
            self._tokenizer.no_padding()
            self._tokenizer.enable_truncation(MAX_TOKENS)
            self._session = onnxruntime.InferenceSession(
                folder / FILES[1], options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # onnxruntime's errors have no narrower base class
            raise HanError(
                f"Can't read the encoder in {folder}. The folder must hold whole copies of "
                f"{' and '.join(FILES)} from {NAME}."
            ) from error

    def embed(self, texts: Sequence[str], progress: Progress | None = None) -> NDArray[np.float32]:
        """A (texts, DIMENSIONS) array of unit vectors, so that a dot product is a cosine.

        The model is quantized batch by batch, so a vector depends slightly on the other texts in
        the call. It does not depend on their order.
        """
        distinct = sorted(set(texts))
        tokens = [self._tokenizer.encode(valid(text)).ids for text in distinct]
        vectors = np.empty((len(distinct), DIMENSIONS), np.float32)
        done, total = 0, sum(map(len, tokens))
        for rows in _batches([len(each) for each in tokens]):
            ids = np.array([tokens[row] for row in rows], np.int64)  # (texts, tokens)
            inputs = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            states = self._session.run(["last_hidden_state"], {"input_ids": ids, **inputs})[0]
            vectors[rows] = states.mean(axis=1)
            done += ids.size
            if progress:
                progress(done / total)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        row_of = {text: row for row, text in enumerate(distinct)}
        return vectors[[row_of[text] for text in texts]]

    def words(self) -> list[str]:
        """The words of two or more letters that are one token each, the commonest first."""
        ids = self._tokenizer.get_vocab()
        whole = (word for word in ids if len(word) > 1 and word.isascii() and word.isalpha())
        return sorted(whole, key=ids.__getitem__)

    def reads(self, texts: Iterable[str]) -> bool:
        """Whether these texts, taken together, are English."""
        known, words = set(self.words()), _first_words(texts)
        return sum(word in known for word in words) > ENGLISH * len(words)


def could_be_english(texts: Iterable[str]) -> bool:
    """Judged by the alphabet alone, so that a file in Chinese causes no download."""
    words = _first_words(texts)
    return sum(map(str.isascii, words)) > ENGLISH * len(words)


def load(folder: str | Path | None = None, progress: Progress | None = None) -> Encoder:
    """The encoder in `folder`, or in the one that HAN_ENCODER names, or else the hub's.

    The hub's is downloaded once, and `progress` is called only then. A folder that was named but
    can't be read is a plain HanError, because the user should not be left thinking it was used.
    """
    named = str(folder or os.environ.get(VARIABLE, ""))
    if named == OFF:
        raise EncoderUnavailableError("The general encoder is switched off.")
    return _open(Path(named).expanduser().resolve() if named else _download(progress))


_open = lru_cache(maxsize=1)(Encoder)


def _download(progress: Progress | None) -> Path:
    import huggingface_hub as hub
    from httpx2 import HTTPError
    from tqdm import tqdm

    cached = [hub.try_to_load_from_cache(NAME, file, revision=REVISION) for file in FILES]
    if all(isinstance(path, str) for path in cached):
        return Path(str(cached[0])).parent

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(**{**options, "file": io.StringIO(), "disable": False})

        def update(self, n: float = 1) -> None:
            super().update(n)
            if progress and self.total:
                progress(min(self.n / self.total, 1.0))

    try:
        # A download retries for a long time. This one request fails at once with no network.
        url = hub.hf_hub_url(NAME, FILES[0], revision=REVISION)
        hub.get_hf_file_metadata(url, token=False, timeout=HUB_TIMEOUT)
        tokenizer = hub.hf_hub_download(NAME, FILES[0], revision=REVISION, token=False)
        hub.hf_hub_download(NAME, FILES[1], revision=REVISION, token=False, tqdm_class=Bar)
    except (OSError, HTTPError, RuntimeError) as error:  # hf_xet raises the last
        raise EncoderUnavailableError(
            f"The general encoder, {NAME}, could not be downloaded. Connect to the internet once, "
            f"or set {VARIABLE} to a folder that holds its {' and '.join(FILES)}."
        ) from error
    return Path(tokenizer).parent


def _first_words(texts: Iterable[str]) -> list[str]:
    sample = " ".join(text[:500] for text in islice(texts, 1000)).lower()
    return re.findall(r"[a-zß-ɏ]{2,}|[^\W\d_a-z]", sample)  # other scripts, letter by letter


def _batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Rows in batches of one length each, which need no padding."""
    by_length = sorted(range(len(lengths)), key=lengths.__getitem__)
    for length, group in groupby(by_length, key=lengths.__getitem__):
        rows, size = list(group), BATCH_TOKENS // length
        yield from (rows[start : start + size] for start in range(0, len(rows), size))
