"""The checkpoint file format. Nothing here unpickles or needs torch."""

import hashlib
import json
from dataclasses import asdict, astuple, dataclass, field
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save as to_bytes

from han.atomic import replacing
from han.errors import HanError
from han.network.sizes import POOLINGS, Sizes
from han.text import TOKENIZER_VERSION, Tokenizer
from han.text.vocabulary import Vocabulary

FORMAT_VERSION = 1
SUFFIX = ".safetensors"
_KEY = "han"
_DEEPEST_CARD = 64


@dataclass(frozen=True)
class Metadata:
    """All that a checkpoint holds but its weights."""

    sizes: Sizes
    pooling: str
    labels: dict[str, str]  # label -> display name, in class order
    vocabulary: tuple[str, ...] = field(repr=False)
    tokenizer: dict[str, Any] = field(repr=False)
    card: dict[str, Any] = field(repr=False)

    def make_tokenizer(self) -> Tokenizer:
        return Tokenizer(self.tokenizer, self.vocabulary)

    def make_vocabulary(self) -> Vocabulary:
        version = self.tokenizer["version"]
        appended = version == 1 and "parent" in self.card  # its own words follow its parent's
        return Vocabulary(self.vocabulary, version, ranked=not appended)


@dataclass(frozen=True)
class Checkpoint(Metadata):
    tensors: dict[str, NDArray[Any]] = field(repr=False)


def save(checkpoint: Checkpoint, path: Path) -> None:
    stored: dict[str, Any] = vars(checkpoint) | {
        "format_version": FORMAT_VERSION,
        "sizes": asdict(checkpoint.sizes),
        "labels": list(checkpoint.labels),
        "label_names": list(checkpoint.labels.values()),
    }
    # safetensors copies an array's memory as it lies, whatever its strides.
    tensors = {name: np.ascontiguousarray(each) for name, each in stored.pop("tensors").items()}
    header = json.dumps(stored, sort_keys=True, separators=(",", ":"))
    with replacing(path) as draft:
        draft.write_bytes(to_bytes(tensors, {_KEY: header}))


def read(path: Path) -> Checkpoint:
    """Read and check a whole file, or say what is wrong with it."""
    metadata, tensors = _read(path, with_tensors=True)
    return Checkpoint(**vars(metadata), tensors=tensors)


def read_metadata(path: Path) -> Metadata:
    """Like `read`, but the tensors stay on the disk: only their names and shapes are checked."""
    return _read(path, with_tensors=False)[0]


class _CardAlone(msgspec.Struct):
    card: dict[str, Any]


def peek_card(path: Path) -> dict[str, Any]:
    """The card alone, quickly and with nothing checked. Empty where `read` would say why not."""
    try:
        with safe_open(path, "np") as file:
            return msgspec.json.decode((file.metadata() or {}).get(_KEY, ""), type=_CardAlone).card
    except (SafetensorError, OSError, ValueError, RecursionError):
        return {}


def _read(path: Path, with_tensors: bool) -> tuple[Metadata, dict[str, NDArray[Any]]]:
    try:
        with safe_open(path, "np") as file:
            metadata = _parse((file.metadata() or {}).get(_KEY), path)
            _check_tensors(file, shapes := metadata.sizes.shapes(metadata.pooling), path)
            tensors = {name: file.get_tensor(name) for name in sorted(shapes) if with_tensors}
        if odd := [name for name, tensor in tensors.items() if not np.isfinite(tensor).all()]:
            raise ValueError(f"{odd[0]} has NaN or infinite weights")
        return metadata, tensors
    except SafetensorError as error:
        raise HanError(_why_unreadable(path)) from error
    except OSError as error:
        raise HanError(f"Can't read the checkpoint {path}: {error}.") from error
    except RecursionError as error:
        raise HanError(f"{path.name} is damaged: its metadata is nested too deeply.") from error
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        cause = f"its metadata lacks {error}" if isinstance(error, KeyError) else error
        raise HanError(f"{path.name} is damaged: {cause}. Copy it again, or retrain.") from error


def _parse(header: str | None, path: Path) -> Metadata:
    if header is None:
        raise HanError(
            f"{path.name} holds another kind of model, not a han checkpoint. "
            "Use a file made by `han train`."
        )
    stored = json.loads(header)
    _check_version("format", stored["format_version"], FORMAT_VERSION, path)
    _check_version("tokenizer", stored["tokenizer"]["version"], TOKENIZER_VERSION, path)
    labels = dict(zip(stored["labels"], stored["label_names"], strict=True))
    metadata = msgspec.convert(stored | {"labels": labels}, Metadata)
    sizes = metadata.sizes
    if metadata.pooling not in POOLINGS:
        raise ValueError(f"its pooling, {metadata.pooling!r}, is unknown")
    if min(astuple(sizes)) < 1:
        raise ValueError("its sizes are not all positive")
    if (len(metadata.vocabulary), len(labels)) != (sizes.vocabulary, sizes.classes):
        raise ValueError("its vocabulary or labels don't match its sizes")
    Tokenizer(metadata.tokenizer)
    if _nests_deeper(metadata.card, _DEEPEST_CARD):
        raise RecursionError
    return metadata


def _check_version(what: str, version: int, newest: int, path: Path) -> None:
    if version > newest:
        raise HanError(
            f"{path.name} has {what} version {version}, newer than this han reads ({newest}). "
            "Upgrade han."
        )


def _check_tensors(file: safe_open, shapes: dict[str, tuple[int, ...]], path: Path) -> None:
    if odd := sorted(shapes.keys() ^ file.keys()):
        raise ValueError(f"the tensor {odd[0]} is {'missing' if odd[0] in shapes else 'unknown'}")
    for name, shape in shapes.items():
        tensor = file.get_slice(name)
        if tuple(tensor.get_shape()) != shape:
            raise ValueError(f"{name} has the shape {tuple(tensor.get_shape())}, not {shape}")
        if tensor.get_dtype() not in ("F16", "F32"):
            kind = tensor.get_dtype().replace("BF", "bfloat").replace("F", "float")
            raise HanError(
                f"{path.name} stores {name} as {kind}, and han reads float16 and float32. "
                "Convert its tensors to one of those."
            )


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
