"""The one uploader. Its route puts a file straight in the workspace, whichever process answers.

Streamlit's own holds a file in one process's memory, and needs a cookie that a frame may lack.
"""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryFile
from urllib.parse import unquote

import streamlit as st
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from han.app import components, jobs, visitor
from han.app.file.limits import MAX_BYTES, TOO_LARGE
from han.app.workspace import Workspace
from han.app.workspace.database import StorageError, refusing
from han.display import one_line

_HERE = Path(__file__).parent


def show(on_upload: Callable[[str], None]) -> None:
    """`on_upload` is given the new item's id."""
    from han.data import SUFFIXES

    accept = ",".join(f".{suffix}" for suffix in [*SUFFIXES, "gz", "zip"])
    components.component(_HERE / "uploader.js", css=[_HERE / "uploader.css"])(
        key="uploader",
        data={"accept": accept, "largest": MAX_BYTES, "tooLarge": TOO_LARGE},
        on_uploaded_change=lambda: on_upload(str(st.session_state["uploader"]["uploaded"])),
    )


async def receive(request: Request) -> Response:
    """A PUT, which no other site's form or script can send without our consent."""
    if not (key := visitor.key_of(request)):
        return JSONResponse({"error": "The server does not know this browser. Reload."}, 403)
    name = one_line(unquote(request.headers.get("x-han-name", "")))[-100:] or "upload"
    try:
        with refusing(), TemporaryFile(prefix="han-") as file:
            async for chunk in request.stream():
                if file.tell() + len(chunk) > MAX_BYTES:
                    return JSONResponse({"error": TOO_LARGE}, 413)
                file.write(chunk)
            lane = jobs.lane("upload", file.tell())
            item = await jobs.later(lambda _: Workspace(key).add("file", name, file), lane)
    except StorageError as error:
        return JSONResponse({"error": str(error)}, 507)
    except ClientDisconnect:
        return Response(status_code=204)
    return JSONResponse({"id": item.id})
