"""Telling one browser from another, so that what a visitor keeps stays theirs.

A browser is known by a random cookie. In another site's frame, or behind a host that drops our
cookie, it is known by a random token that it keeps itself (scripts/visitor.js).
"""

import re
from contextlib import suppress
from hashlib import sha256
from secrets import token_hex

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from han.app import components
from han.app.workspace import Workspace
from han.errors import HanError

COOKIE, HEADER = "han_visitor", "x-han-visitor"
_LIFE = 400 * 24 * 3600  # seconds; browsers allow a cookie no more


def with_cookie(app: ASGIApp) -> ASGIApp:
    """Middleware: a browser that loads a page gets its cookie renewed, or a new one.

    Only by GET: a form on another site posts without the cookie, and a new one would replace it.
    """

    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                token = _valid(HTTPConnection(scope).cookies.get(COOKIE)) or token_hex(16)
                cookie = f"{COOKIE}={token}; Max-Age={_LIFE}; Path=/; HttpOnly; SameSite=Lax"
                headers = MutableHeaders(scope=message)
                headers.append("set-cookie", cookie)
                headers["cache-control"] = "private, no-cache"  # or a proxy could hand it to others
            await send(message)

        is_get = scope.get("method") == "GET"
        accepted = HTTPConnection(scope).headers.get("accept", "") if is_get else ""
        await app(scope, receive, send_with_cookie if "text/html" in accepted else send)

    return respond


def key_of(request: HTTPConnection) -> str | None:
    return _key(request.headers.get(HEADER) or request.cookies.get(COOKIE))


def identify() -> bool:
    """Call before every page. False until a browser with no cookie has sent its token."""
    state = st.session_state
    if not (found := _key(st.context.cookies.get(COOKIE))):
        sent = (state.get("token") or {}).get("sent") or state.get("token-sent") or {}
        state["token-sent"], found = sent, _key(sent.get("token"))
        ask = components.component(components.SCRIPTS / "visitor.js")
        ask(key="token", data=bool(found), on_sent_change=lambda: None)
    if found:
        state.visitor = found
        with suppress(HanError):  # the pages that need the workspace say why
            workspace().note_visit()
    return bool(found)


def key() -> str:
    """The browser that this run of a page is for."""
    return str(st.session_state.visitor)


def workspace() -> Workspace:
    return Workspace(key())


def is_remembered() -> bool:
    """False for a browser that lets the page keep neither a cookie nor a token."""
    return bool(st.session_state.get("token-sent", {}).get("kept", True))


def _valid(token: object) -> str | None:
    return token if isinstance(token, str) and re.fullmatch("[0-9a-f]{32}", token) else None


def _key(token: object) -> str | None:
    """Only a hash is stored, so a copy of the database lets nobody in."""
    return sha256(str(token).encode()).hexdigest()[:32] if _valid(token) else None
