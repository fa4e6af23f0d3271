"""Telling one browser from another, so that what a visitor uploads or trains stays theirs."""

import shutil
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

COOKIE = "han_visitor"
KEPT_HOURS = 24  # after its last use, a visitor's folder is deleted


def with_cookie(app: ASGIApp) -> ASGIApp:
    """Middleware: a browser that loads a page with no cookie gets a random one."""

    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("content-type", "").startswith("text/html"):
                    cookie = f"{COOKIE}={token_hex(16)}; Path=/; HttpOnly; SameSite=Lax"
                    headers.append("set-cookie", cookie)
            await send(message)

        is_new = scope["type"] == "http" and COOKIE not in HTTPConnection(scope).cookies
        await app(scope, receive, send_with_cookie if is_new else send)

    return respond


def key_of(cookies: Mapping[str, str]) -> str | None:
    return sha256(cookies[COOKIE].encode()).hexdigest()[:32] if cookies.get(COOKIE) else None


def key() -> str:
    """The browser that this run of a page is for. With cookies off, it lasts until a reload."""
    return key_of(st.context.cookies) or st.session_state.setdefault("visitor", token_hex(16))


def folder() -> Path:
    """This browser's private folder. It is deleted when the server ends, or after a day unused."""
    mine = folder_of(key())
    if not mine.exists():
        _delete_unused()
    mine.mkdir(parents=True, exist_ok=True)
    mine.touch()
    return mine


def folder_of(key: str) -> Path:
    return Path(_root().name, key)


def delete_all() -> None:
    """A server that is ended by a signal runs no exit handlers, so it calls this."""
    _root().cleanup()


@cache
def _root() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="han-", ignore_cleanup_errors=True)


def _delete_unused() -> None:
    for each in Path(_root().name).glob("*"):
        with suppress(FileNotFoundError):  # another thread was first
            if each.stat().st_mtime < time.time() - 3600 * KEPT_HOURS:
                shutil.rmtree(each, ignore_errors=True)
