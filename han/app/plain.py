"""Showing anyone's text as text. Streamlit reads labels and messages as Markdown."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape

import streamlit as st

from han.display import one_line
from han.errors import HanError


def markdown(text: str) -> str:
    """Markdown that reads as `text`."""
    escaped = re.sub(r"[-\\`*_{}\[\]()#+!$<>|~:&@=]", r"\\\g<0>", one_line(text))
    escaped = re.sub(r"^(\d+)\.", r"\1\\.", escaped)  # not a numbered list
    # Emoji codes, arrows and links are found after escapes are read; a word joiner hides them.
    return re.sub(r"\\[:@](?=\S)|\\[-<>](?=\\[-=>])|(?i:www)(?=\.)", "\\g<0>\u2060", escaped)


def html(text: str) -> str:
    return escape(one_line(text))


@contextmanager
def refusals() -> Iterator[None]:
    """Show a refusal in place of the rest of the block."""
    try:
        yield
    except HanError as error:
        st.error(markdown(str(error)))


def warnings(messages: Sequence[str]) -> None:
    with st.container(key="warnings"):  # so that what follows keeps its place as they come and go
        for message in messages:
            st.warning(markdown(message))


def title(heading: str, lead: str) -> None:
    st.html(f'<div class="title"><h1>{heading}</h1><p>{lead}</p></div>')


def table(rows: Sequence[Sequence[str]]) -> None:
    """A small table whose first row is its header."""
    lines = (
        "".join(f"<{tag}>{html(cell)}</{tag}>" for cell in row)
        for tag, row in zip(["th", *["td"] * len(rows)], rows, strict=False)
    )
    st.html(f'<table class="scores"><tr>{"</tr><tr>".join(lines)}</tr></table>')
