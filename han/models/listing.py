"""The models that a page, a link or a route may name. Nothing here needs torch."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

from han.errors import HanError
from han.models import checkpoint
from han.models.function import imported

_LISTED = "HAN_LISTED"  # `include` writes it into the environment, for worker processes too
ORDER = "#order="  # after a source, and before its labels from the worst to the best

Source = Path | str  # a checkpoint's file; or "hf:…" or "py:…"


def is_foreign(value: object) -> bool:
    return isinstance(value, str) and value.startswith(("hf:", "py:"))


def name_of(source: str) -> str:
    """hf:org/name, hf:some/folder/name and py:module:name are "name", unless it has its own."""
    place = source.partition(ORDER)[0]
    if place.startswith("hf:"):
        return Path(os.path.abspath(place[3:])).name
    own = getattr(imported(place), "name", None)
    return own if isinstance(own, str) and own != "model" else place.rpartition(":")[2]


def available() -> dict[str, Source]:
    """By name, the default first."""
    listed, files = json.loads(os.getenv(_LISTED, "{}")), checkpoint.available()
    found: dict[str, Source] = files | listed.get("foreign", {})
    return {name: found[name] for name in listed.get("only") or found if name in found}


def include(values: Iterable[str], only: bool = False) -> list[str]:
    """List what a command line names: files, folders of them, hf: and py:. Gives the names."""
    foreign, sources = dict[str, str](), list[Source]()
    for value in values:
        if is_foreign(value):
            sources.append(value)
        elif os.path.isdir(value):
            sources += sorted(Path(value).resolve().glob(f"*{checkpoint.SUFFIX}"))
        else:
            sources.append(checkpoint.find(value)[1].resolve())
    paths = [os.getenv(checkpoint.EXTRA_CHECKPOINTS), *(s for s in sources if isinstance(s, Path))]
    os.environ[checkpoint.EXTRA_CHECKPOINTS] = os.pathsep.join(map(str, filter(None, paths)))
    files = checkpoint.available()
    names: dict[Source, str] = {path.resolve(): name for name, path in files.items()}
    for source in dict.fromkeys(each for each in sources if isinstance(each, str)):
        names[source] = checkpoint.unused_name(name_of(source), [*files, *foreign])
        foreign[names[source]] = source
    given = list(dict.fromkeys(names[source] for source in sources))
    if only and not given:
        raise HanError("--only lists just the models given with -c, and there is none.")
    os.environ[_LISTED] = json.dumps({"foreign": foreign, "only": given if only else None})
    return given
