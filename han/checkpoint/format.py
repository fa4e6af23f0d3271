"""The checkpoint file format. Nothing here unpickles or needs torch."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save as to_bytes

from han.atomic import replacing
from han.errors import HanError
from han.model.sizes import POOLINGS, Sizes
from han.text import TOKENIZER_VERSION, Tokenizer
from han.text.vocabulary import Vocabulary

FORMAT_VERSION = 1
SUFFIX = ".safetensors"
_KEY = "han"
_DEEPEST_CARD = 64
_TOO_DEEP = "its metadata is nested too deeply"


@dataclass(frozen=True)
class Checkpoint:
    sizes: Sizes
    pooling: str
    labels: dict[str, str]  # label -> display name, in class order
    vocabulary: tuple[str, ...] = field(repr=False)
    tokenizer: dict[str, Any] = field(repr=False)
    card: dict[str, Any] = field(repr=False)
    tensors: dict[str, NDArray[Any]] = field(repr=False)

    def make_tokenizer(self) -> Tokenizer:
        return Tokenizer(self.tokenizer, self.vocabulary)

    def make_vocabulary(self) -> Vocabulary:
        version = self.tokenizer["version"]
        appended = version == 1 and "parent" in self.card  # its own words follow its parent's
        return Vocabulary(self.vocabulary, version, ranked=not appended)


def save(checkpoint: Checkpoint, path: Path) -> None:
    metadata = {
        "format_version": FORMAT_VERSION,
        "sizes": asdict(checkpoint.sizes),
        "pooling": checkpoint.pooling,
        "labels": list(checkpoint.labels),
        "label_names": list(checkpoint.labels.values()),
        "vocabulary": checkpoint.vocabulary,
        "tokenizer": checkpoint.tokenizer,
        "card": checkpoint.card,
    }
    header = json.dumps(metadata, sort_keys=True, separators=(",", ":"))
    with replacing(path) as draft:
        draft.write_bytes(to_bytes(checkpoint.tensors, {_KEY: header}))


def read(path: Path) -> Checkpoint:
    """Read and check a whole file, or say what is wrong with it."""
    try:
        with safe_open(path, "np") as file:
            header = (file.metadata() or {}).get(_KEY)
            if header is None:
                raise HanError(
                    f"{path.name} holds another kind of model, not a han checkpoint. "
                    "Use a file made by `han train`."
                )
            metadata = json.loads(header)
            _check_versions(metadata, path)
            checkpoint = Checkpoint(
                Sizes(**metadata["sizes"]),
                metadata["pooling"],
                dict(zip(metadata["labels"], metadata["label_names"], strict=True)),
                tuple(metadata["vocabulary"]),
                metadata["tokenizer"],
                dict(metadata["card"]),
                {name: file.get_tensor(name) for name in file.keys()},  # noqa: SIM118
            )
        _check_contents(checkpoint)
    except SafetensorError as error:
        raise HanError(_why_unreadable(path)) from error
    except OSError as error:
        raise HanError(f"Can't read the checkpoint {path}: {error}.") from error
    except RecursionError as error:
        raise HanError(f"{path.name} is damaged: {_TOO_DEEP}. Copy it again.") from error
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        cause = f"its metadata lacks {error}" if isinstance(error, KeyError) else error
        raise HanError(f"{path.name} is damaged: {cause}. Copy it again, or retrain.") from error
    return checkpoint


def _check_versions(metadata: dict[str, Any], path: Path) -> None:
    def check(what: str, version: int, newest: int) -> None:
        if version > newest:
            raise HanError(
                f"{path.name} has {what} version {version}, newer than this han reads "
                f"({newest}). Upgrade han."
            )

    check("format", metadata["format_version"], FORMAT_VERSION)
    check("tokenizer", metadata["tokenizer"]["version"], TOKENIZER_VERSION)


def _check_contents(checkpoint: Checkpoint) -> None:
    sizes = checkpoint.sizes
    if checkpoint.pooling not in POOLINGS:
        raise ValueError(f"its pooling, {checkpoint.pooling!r}, is unknown")
    if not all(isinstance(size, int) and size > 0 for size in asdict(sizes).values()):
        raise ValueError("its sizes are not all positive whole numbers")
    if (len(checkpoint.vocabulary), len(checkpoint.labels)) != (sizes.vocabulary, sizes.classes):
        raise ValueError("its vocabulary or labels don't match its sizes")
    names = (*checkpoint.vocabulary, *checkpoint.labels, *checkpoint.labels.values())
    if not all(isinstance(name, str) for name in names):
        raise ValueError("its words and labels are not all text")
    Tokenizer(checkpoint.tokenizer)
    if _nests_deeper(checkpoint.card, _DEEPEST_CARD):
        raise ValueError(_TOO_DEEP)
    expected = sizes.shapes(checkpoint.pooling)
    if odd := sorted(expected.keys() ^ checkpoint.tensors.keys()):
        raise ValueError(f"the tensor {odd[0]} is {'missing' if odd[0] in expected else 'unknown'}")
    for name, tensor in checkpoint.tensors.items():
        if tensor.shape != expected[name]:
            raise ValueError(f"{name} has the shape {tensor.shape}, not {expected[name]}")
        if tensor.dtype not in (np.float16, np.float32):
            raise ValueError(f"{name} is {tensor.dtype}, not float16 or float32")
        if not np.isfinite(tensor).all():
            raise ValueError(f"{name} has NaN or infinite weights")


def _nests_deeper(card: dict[str, Any], levels: int) -> bool:
    level: list[Any] = [card]
    for _ in range(levels):
        insides = (each.values() if type(each) is dict else each for each in level)
        level = [each for inside in insides for each in inside if type(each) in (dict, list)]
    return bool(level)


def _why_unreadable(path: Path) -> str:
    with path.open("rb") as file:
        head = file.read(9)
    if head[8:] == b"{" or len(head) < 9:
        return f"{path.name} is truncated or damaged. Copy or download it again."
    if head.startswith((b"PK\x03\x04", b"\x80")):
        return (
            f"{path.name} is a pickle, which can run code when opened, so han never loads one. "
            "Use a .safetensors file made by `han train`."
        )
    return f"{path.name} is not a safetensors file. Use a checkpoint made by `han train`."


def content_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
