"""What every route does: read a JSON body within a limit, do the work off the event loop, and
answer a fault with its status. A route is a function of its request, and keeps nothing.
"""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from concurrent.futures import FIRST_COMPLETED, CancelledError
from traceback import format_tb
from typing import Any, NamedTuple, TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse

from han.app import cards, jobs, visitor
from han.errors import HanError, ModelError, TextTooLongError
from han.progress import Progress

Body = TypeVar("Body")
Endpoint = Callable[[Request], Awaitable[Response]]
LONG_TEXT = 2_500  # characters
_EVENTS = "text/event-stream"
_STATUSES = (ModelError, 503), (TextTooLongError, 413)
_REPORT_EVERY = 0.25  # seconds

log = logging.getLogger("han")


class Context(NamedTuple):
    listed: cards.Listed  # the models that this visitor may name
    progress: Progress  # slow work calls it often, to give way and to be stopped


class Cost(NamedTuple):
    characters: int
    lane: Hashable = None  # work waits for its like
    is_quick: bool = False  # then it goes first, unless its text is long
    at_once: int = jobs.AT_ONCE


class RequestError(HanError):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def endpoint(
    kind: type[Body],
    answer: Callable[[Body, Context], object],
    cost: Callable[[Body], Cost],
    max_bytes: int,
) -> Endpoint:
    """`answer` gives a `Response`, or data to send as JSON. With no bytes, it is for a GET."""

    async def respond(request: Request) -> Response:
        def work(progress: Progress) -> Response:
            try:
                listed = cards.listed_for(visitor.key_of(request))
                found = answer(body, Context(listed, progress))
                return found if isinstance(found, Response) else as_json(found)
            except CancelledError:
                raise
            except Exception as error:
                return refusal(request.url.path, error)

        try:
            body = await _read(request, kind, max_bytes)
        except (RequestError, ClientDisconnect) as error:
            response = refusal(request.url.path, error)
            response.headers["allow"] = "POST" if max_bytes else "GET, HEAD"
            return response
        characters, lane, is_quick, at_once = cost(body)
        if is_quick and characters <= LONG_TEXT:
            return await jobs.first(work, lane)
        job = jobs.Job(work, jobs.lane(lane, characters, at_once=at_once))
        if request.headers.get("accept") == _EVENTS:
            unbuffered = {"x-accel-buffering": "no"}
            return StreamingResponse(_events(request, job), 200, unbuffered, _EVENTS)
        async for _ in _shares(request, job):
            pass
        return job.result() if job.done else Response(status_code=204)

    return respond


def as_json(data: Any, status: int = 200) -> Response:
    return Response(json.dumps(data, separators=(",", ":")), status, media_type="application/json")


def refusal(where: str, error: Exception) -> Response:
    """Logs the fault's kind. Its message may quote a visitor's text, so that goes to them alone."""
    if isinstance(error, RequestError):
        status = error.status
    elif isinstance(error, HanError | ClientDisconnect):
        status = next((code for kind, code in _STATUSES if isinstance(error, kind)), 400)
    else:
        log.error("500 at %s: %r\n%s", where, type(error), "".join(format_tb(error.__traceback__)))
        return as_json({"error": "han itself failed. The server's log says where."}, 500)
    log.warning("%d at %s: %s", status, where, type(error).__name__)
    return as_json({"error": str(error)}, status)


async def _read(request: Request, kind: type[Body], max_bytes: int) -> Body:
    if not max_bytes:
        if request.method not in ("GET", "HEAD"):
            raise RequestError(405, "Send a GET.")
        return kind()
    if request.method != "POST":
        raise RequestError(405, "Send a POST with a JSON body.")
    # Another site's form can't send this type, and its script would need our consent.
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_type != "application/json":
        raise RequestError(415, 'Send the body with "Content-Type: application/json".')
    too_large = RequestError(413, f"The body is over the limit of {max_bytes:,} bytes.")
    if int(request.headers.get("content-length", 0)) > max_bytes:
        raise too_large
    content = bytearray()
    async for chunk in request.stream():
        content += chunk
        if len(content) > max_bytes:
            raise too_large
    try:
        return msgspec.convert(json.loads(content), kind, str_keys=True)
    except msgspec.ValidationError as error:
        raise RequestError(400, f"The body can't be used: {error}.") from error
    except (ValueError, RecursionError) as error:
        raise RequestError(400, f"The body is not JSON: {error}.") from error


async def _shares(request: Request, job: jobs.Job[Response]) -> AsyncIterator[float]:
    """How much is done, until all is. The job is stopped if the visitor moves on."""

    async def visitor_leaves() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    ends: list[asyncio.Future[Any]]
    ends = [asyncio.ensure_future(visitor_leaves()), asyncio.wrap_future(job.future)]
    try:
        while True:
            ended, _ = await asyncio.wait(ends, timeout=_REPORT_EVERY, return_when=FIRST_COMPLETED)
            if ended:
                return
            yield job.share
    finally:
        job.stop()
        for each in ends:
            each.cancel()


async def _events(request: Request, job: jobs.Job[Response]) -> AsyncIterator[bytes]:
    """Server-sent events: the shares, and then the answer."""
    async for share in _shares(request, job):
        yield b"data: %.3f\n\n" % share
    if job.done:
        yield b"data: %s\n\n" % job.result().body
