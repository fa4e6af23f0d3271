"""How much is kept, and for how long."""

import asyncio
import os
import time
from contextlib import suppress

from han.app.workspace import database
from han.app.workspace.database import StorageError

KEPT_DAYS = 30  # after a visitor's last visit
MOST_ITEMS = 100  # files and models of one visitor
HOUR = 3600
_MEGABYTES = {"HAN_VISITOR_MB": 1000, "HAN_TOTAL_MB": 10_000}  # environment variables


def most_bytes(variable: str = "HAN_VISITOR_MB") -> int:
    try:
        return int(float(os.getenv(variable) or _MEGABYTES[variable]) * 10**6)
    except (ValueError, OverflowError) as error:
        raise StorageError(f"The server's {variable} must be a number of megabytes.") from error


def used_bytes(visitor: str | None = None) -> int:
    """By one visitor, or by all."""
    query = "SELECT total(size) FROM records JOIN items ON item = id WHERE ? IS NULL OR visitor = ?"
    return sum(int(total) for (total,) in database.select(query, visitor, visitor))


def check_count(visitor: str) -> None:
    """Before one more file or model."""
    items = database.select("SELECT id FROM items WHERE visitor = ? AND id != visitor", visitor)
    if len(items) >= MOST_ITEMS:
        raise StorageError(f"You can keep {MOST_ITEMS} files and models here. Delete one first.")


def check_room(visitor: str, size: int) -> None:
    if used_bytes(visitor) + size > most_bytes():
        raise StorageError(
            f"There is no room: you can keep {most_bytes() / 10**6:,g} MB here. "
            "Delete a file or a model first."
        )
    if used_bytes() + size > most_bytes("HAN_TOTAL_MB"):
        raise StorageError(
            "There is no room: this server's workspace is full. Delete a file or a model, or ask "
            "whoever runs it to raise HAN_TOTAL_MB."
        )


def delete_unused() -> None:
    """Any write also clears away what a kill has left."""
    oldest, more = time.time() - 24 * HOUR * KEPT_DAYS, database.files().exists()
    while more:
        more = database.delete("visitors", "seen < ?", oldest)


async def delete_unused_hourly() -> None:
    while True:
        with suppress(StorageError, OSError):  # the pages that need the workspace say why
            await asyncio.to_thread(delete_unused)
        await asyncio.sleep(HOUR)
