"""`han app`."""

import argparse
import gc
import os
import sys

import han
from han import locations
from han.errors import HanError


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "-c",
        "--checkpoint",
        action="append",
        default=[],
        metavar="MODEL",
        help="a file, a folder, hf:ORG/NAME or py:MODULE:OBJECT to list; it opens on the first",
    )
    add("--only", action="store_true", help="list just the models given with -c")
    add("--host", help="default: 127.0.0.1, which only this machine can reach")
    add("--port", type=int, help="default: 8501, or the next that is free")


def run(options: argparse.Namespace) -> None:
    from streamlit.web.cli import main

    from han.app import cards
    from han.models import listing

    if options.port is not None and not 0 < options.port < 2**16:
        raise HanError(f"--port is from 1 to 65535, not {options.port}.")
    names = listing.include(options.checkpoint, options.only)
    if names:
        os.environ[cards.OPEN_ON] = names[0]
    for name in names:
        if listing.is_foreign(listing.available()[name]):
            print(f"Loading {name}…", file=sys.stderr)
            # A model that cannot answer says so here, and not to the first visitor.
            han.load(name).explain("Is this working?")
    gc.freeze()  # or the collector would walk through those models' libraries while someone types

    # Streamlit takes flags, then the environment, then the config.toml that lies beside app.py.
    chosen = {"server.address": options.host, "server.port": options.port}
    flags = [f"--{name}={value}" for name, value in chosen.items() if value is not None]
    sys.exit(main(["run", str(locations.APP), *flags], prog_name="streamlit"))
