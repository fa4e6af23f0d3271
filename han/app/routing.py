"""What every route does: read a JSON body within a limit, do the work off the event loop, and
turn a refusal into a 4xx. A route is a function of its request, and keeps nothing for a visitor.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from han.app import cards, jobs, visitor
from han.errors import HanError, TextTooLongError
from han.progress import Progress

Body = TypeVar("Body")
LONG_TEXT = 2_500  # characters


class Context(NamedTuple):
    listed: cards.Listed  # the checkpoints that this visitor may name
    progress: Progress  # slow work calls it often, to give way and to be stopped


class Cost(NamedTuple):
    characters: int
    slow: bool = False  # many passes through the network, and not just one


class RequestError(HanError):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def endpoint(
    kind: type[Body],
    answer: Callable[[Body, Context], object],
    cost: Callable[[Body], Cost],
    max_bytes: int,
) -> Callable[[Request], Awaitable[Response]]:
    """`answer` gives a `Response`, or data to send as JSON."""

    async def respond(request: Request) -> Response:
        def work(progress: Progress) -> Response:
            listed = cards.listed_for(visitor.key_of(request))
            found = answer(body, Context(listed, progress))
            return found if isinstance(found, Response) else _json(found)

        try:
            body = await _read(request, kind, max_bytes)
            return await _run(request, work, cost(body))
        except RequestError as error:
            allowed = {"allow": "POST"} if error.status == 405 else None
            return _json({"error": str(error)}, error.status, allowed)
        except HanError as error:
            return _json({"error": str(error)}, 413 if isinstance(error, TextTooLongError) else 400)
        except ClientDisconnect:
            return Response(status_code=204)

    return respond


def _json(data: Any, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    return Response(json.dumps(data, separators=(",", ":")), status, headers, "application/json")


async def _read(request: Request, kind: type[Body], max_bytes: int) -> Body:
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


async def _run(request: Request, work: Callable[[Progress], Response], cost: Cost) -> Response:
    if cost.characters <= LONG_TEXT and not cost.slow:
        return await jobs.first(work)

    # The body has been read, so the next message says that the visitor has moved on.
    left = asyncio.ensure_future(request.receive())
    done = asyncio.create_task(jobs.later(work, jobs.lane(cost.slow, cost.characters)))
    try:
        await asyncio.wait([done, left], return_when=asyncio.FIRST_COMPLETED)
        if not done.done():
            raise ClientDisconnect
        return done.result()
    finally:
        done.cancel()
        left.cancel()
