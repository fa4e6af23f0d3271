"""Where the bundled files are: beside the package in a clone, inside it in a wheel."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
_ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent

APP = _ROOT / "app.py"
ASSETS = _ROOT / "assets"
CHECKPOINTS = _ROOT / "checkpoints"


def asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")
