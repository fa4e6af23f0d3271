"""`han list`."""

import argparse

from han.cli.output import say, show
from han.display import aligned
from han.errors import HanError


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--cite", metavar="NAME", help="say how to cite a checkpoint and its data")


def run(options: argparse.Namespace) -> None:
    from han.models import checkpoint
    from han.models.checkpoint.card import citation, headline_accuracy

    if options.cite:
        name, path = checkpoint.find(options.cite)
        card = checkpoint.read_metadata(path).card
        return show(citation(name, checkpoint.content_hash(path), card))
    rows = [["NAME", "LABELS", "ACCURACY", "ABOUT"]]
    for name, path in checkpoint.available().items():
        try:
            stored = checkpoint.read_metadata(path)
        except HanError as error:
            say(f"Can't use {name}: {error}")
            continue
        about = str(stored.card.get("about") or stored.card.get("source", ""))
        rows.append([name, ", ".join(stored.labels), headline_accuracy(stored.card), about])
    show(*aligned(rows) if len(rows) > 1 else ["No checkpoints. Make one with `han train`."])
