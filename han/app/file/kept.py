"""The uploader and the list of a visitor's files and models, for the file and Train pages."""

import io
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta, timezone

import streamlit as st

from han.app import plain, visitor
from han.app.file import uploader
from han.app.file.limits import MAX_BYTES, MAX_ROWS
from han.app.workspace import Item, database, limits
from han.app.workspace.database import StorageError
from han.display import counted
from han.locations import ASSETS
from han.models.checkpoint import SUFFIX

_FILES_TAKEN = (
    f"Up to {MAX_ROWS:,} reviews and {MAX_BYTES // 10**6} MB, also in a gzip or a zip. "
    "For more, use `han report FILE` or `han predict FILE -o results.csv`."
)


def show(taken: str = _FILES_TAKEN) -> Item | None:
    """Gives the file that is open. A new tab begins with the one that was opened last."""
    workspace, state = visitor.workspace(), st.session_state
    files, models = workspace.files(), workspace.models()
    item = workspace.file(state.setdefault("open", workspace.read("open", str, "")))
    title = "Open another file, or see your files and models"
    with st.expander(title, key=f"another-{item.id}") if item else st.container():
        uploader.show(_receive)
        st.caption(taken)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Open the sample", on_click=_open_sample)
            st.caption("40 invented reviews, written and labelled by a language model.")
        _list("Your files", files, is_model=False)
        _list("Your models", models, is_model=True)
        _what_is_kept([*files, *models])
    if not visitor.is_remembered():
        st.warning(
            "This browser lets the page store nothing, so it will not find your files after a "
            "reload. Open the page in a tab of its own, or allow its cookies."
        )
    return item


def heading(item: Item) -> None:
    bar = st.container(horizontal=True, vertical_alignment="center")
    bar.html(f'<h2 class="file-name">{plain.html(item.name)}</h2>')
    bar.button(
        "Close the file", on_click=_close, args=[item], icon=":material/close:", type="tertiary"
    )


def offer(title: str, name: str, content: Callable[[], bytes], key: str | None = None) -> None:
    """A download, which is made only when it is asked for."""
    st.download_button(title, content, name, key=key, icon=":material/download:", on_click="ignore")


def offer_model(model: Item, title: str) -> None:
    offer(title, model.name + SUFFIX, lambda: model.path.read_bytes(), f"{title}-{model.id}")


def _list(title: str, items: Sequence[Item], is_model: bool) -> None:
    if items:
        st.subheader(title)
    zone = timezone(-timedelta(minutes=st.context.timezone_offset or 0))
    for item in items:
        added = datetime.fromtimestamp(item.added, zone)
        about = f"{added.day} {added:%b, %H:%M} · {_size(item.size)}"
        about += " · open" * (item.id == st.session_state.open)
        with st.container(
            key=f"kept-{item.id}", horizontal=True, wrap=False, vertical_alignment="center"
        ):
            st.html(f'<p class="kept"><b>{plain.html(item.name)}</b> <small>{about}</small></p>')
            if is_model:
                offer_model(item, "Download")
            else:
                st.button("Open", key=f"open-{item.id}", on_click=_open, args=[item.id])
            with st.popover("Delete", type="tertiary", key=f"deleting-{item.id}"):
                more = "" if is_model else ", with its results, themes and corrections"
                st.markdown(plain.markdown(f"This deletes {item.name} for good{more}."))
                st.button("Delete it", key=f"delete-{item.id}", on_click=_delete, args=[item])


def _what_is_kept(items: Sequence[Item]) -> None:
    host = st.context.headers.get("host", "").partition(":")[0]
    is_local = st.context.ip_address is None and host in ("127.0.0.1", "localhost")
    where = f"on this computer, in {database.home()}" if is_local else "on this server"
    used = limits.used_bytes(visitor.key())
    bar = st.container(horizontal=True, vertical_alignment="center")
    bar.caption(
        plain.markdown(
            f"Your files, results, themes, corrections and models are kept {where}, and shown to "
            f"this browser alone. They are deleted {limits.KEPT_DAYS} days after your last visit. "
            f"You use {_size(used)} of {_size(limits.most_bytes())}."
        )
    )
    if used:
        with bar.popover("Delete everything", type="tertiary"):
            st.markdown(f"This deletes your settings and {counted(len(items), 'item')} for good.")
            st.button("Delete it all", on_click=_delete_all)


def _size(size: int) -> str:
    return (
        f"{size / 10**6:,.1f} MB".replace(".0 ", " ") if size > 10**5 else f"{size / 1000:.0f} KB"
    )


@plain.refusals()
def _open(id: str) -> None:
    st.session_state.open = id
    visitor.workspace().write("open", id)


@plain.refusals()
def _receive(id: str) -> None:
    from han.app.file.report import take_themes

    if (item := visitor.workspace().file(id)) and not take_themes(item):
        _open(id)


@plain.refusals()
def _open_sample() -> None:
    content = io.BytesIO((ASSETS / "sample.csv").read_bytes())
    _open(visitor.workspace().add("file", "sample.csv", content).id)


def _close(item: Item) -> None:
    from han.app.file.upload import release

    release(item)
    if st.session_state.open == item.id:
        st.session_state.open = ""
        with suppress(StorageError):  # a full disk must not stop a deletion
            visitor.workspace().write("open", "")


@plain.refusals()
def _delete(item: Item) -> None:
    _close(item)
    item.delete()


@plain.refusals()
def _delete_all() -> None:
    for item in visitor.workspace().files():
        _delete(item)
    visitor.workspace().delete()
