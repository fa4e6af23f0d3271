"""What the server does beside Streamlit's pages: its routes, its cookie, and warming up."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Thread

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from han.app import api, jobs, models, visitor
from han.app.explain import routes as explain
from han.app.file import uploader
from han.app.lab import routes as lab
from han.app.workspace.limits import delete_unused_hourly
from han.locations import PACKAGE

MIDDLEWARE = [Middleware(visitor.with_cookie)]


def routes() -> list[Route]:
    """Only /api/explain is public. Those under /api/page/ change with the page."""
    base = "/".join(filter(None, [st.get_option("server.baseUrlPath").strip("/"), "api"]))
    scripts = {file.relative_to(PACKAGE).as_posix(): file for file in PACKAGE.rglob("*.js")}

    async def script(request: Request) -> Response:
        if not (file := scripts.get(request.path_params["name"])):
            return Response(status_code=404)
        return Response(file.read_bytes(), 200, {"cache-control": "no-cache"}, "text/javascript")

    methods = ["GET", "POST", "PUT", "PATCH", "DELETE"]  # so that a wrong one is told so in JSON
    return [
        Route(f"/{base}/explain", api.explain, methods=methods),
        Route(f"/{base}/page/upload", uploader.receive, methods=["PUT"]),
        Route(f"/{base}/page/scripts/{{name:path}}", script),
        *(
            Route(f"/{base}/page/{name}", respond, methods=["POST"])
            for name, respond in (explain.ROUTES | lab.ROUTES).items()
        ),
    ]


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    # While another thread computes, the event loop waits this long for each of its many turns.
    sys.setswitchinterval(0.001)
    Thread(target=models.warm_up, daemon=True).start()
    tidying = asyncio.create_task(delete_unused_hourly())
    try:
        yield
    finally:
        jobs.stop_all()
        tidying.cancel()
