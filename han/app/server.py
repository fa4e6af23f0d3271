"""What the server does beside Streamlit's pages: its routes, its cookie, and warming up."""

import asyncio
import logging
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPMethod

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from han.app import api, cards, jobs, models, visitor
from han.app.explain import routes as explain
from han.app.file import uploader
from han.app.lab import routes as lab
from han.app.routing import RequestError, refusal
from han.app.workspace.limits import delete_unused_hourly
from han.locations import PACKAGE

MIDDLEWARE = [Middleware(visitor.with_cookie)]


def routes() -> list[Route]:
    """Those under /api/page/ change with the page."""
    base = "/".join(filter(None, [st.get_option("server.baseUrlPath").strip("/"), "api"]))
    scripts = {file.relative_to(PACKAGE).as_posix(): file for file in PACKAGE.rglob("*.js")}

    async def unknown(_request: Request) -> Response:
        known = ", ".join(f"/{base}/{name}" for name in api.ROUTES)
        error = RequestError(404, f"There is no such route. There are {known}.")
        return refusal("an unknown route", error)  # its path could hold anyone's text

    async def script(request: Request) -> Response:
        if not (file := scripts.get(request.path_params["name"])):
            return await unknown(request)
        return Response(file.read_bytes(), 200, {"cache-control": "no-cache"}, "text/javascript")

    pages = {f"page/{name}": respond for name, respond in (explain.ROUTES | lab.ROUTES).items()}
    every = api.ROUTES | pages | {"page/scripts/{name:path}": script, "{rest:path}": unknown}
    methods = list(HTTPMethod)  # so that a wrong one is told so in JSON
    return [
        Route(f"/{base}/page/upload", uploader.receive, methods=["PUT"]),
        *(Route(f"/{base}/{path}", respond, methods=methods) for path, respond in every.items()),
        Route(f"/{base}", unknown, methods=methods),
    ]


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    # While another thread computes, the event loop waits this long for each of its many turns.
    sys.setswitchinterval(0.001)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    cards.note_those_at_start()
    jobs.Job(models.warm_up, jobs.lane("warm up"))
    tidying = asyncio.create_task(delete_unused_hourly())
    try:
        yield
    finally:
        jobs.stop_all()
        tidying.cancel()
