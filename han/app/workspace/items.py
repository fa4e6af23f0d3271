"""A visitor's files and models. Each is an item, with values and files under keys."""

import hashlib
import io
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex
from typing import IO, Any, Literal, TypeVar, cast

import msgspec

from han.app.workspace import database, limits
from han.app.workspace.database import StorageError, select, transaction

T = TypeVar("T")
Kind = Literal["file", "model"]
_CONTENT = "content"


@dataclass(frozen=True)
class Item:
    visitor: str
    id: str
    name: str = ""
    added: float = 0.0

    @property
    def path(self) -> Path:
        """The file or the checkpoint itself."""
        if not (path := self.path_of(_CONTENT)):
            raise StorageError(f"{self.name} has been deleted.")
        return path

    @property
    def size(self) -> int:
        """With all that is kept about it."""
        return int(select("SELECT total(size) FROM records WHERE item = ?", self.id)[0][0])

    def read(self, key: str, kind: Any, default: T) -> T:
        """A value of the type `kind`, which may be any that msgspec reads."""
        found = select("SELECT json FROM records WHERE item = ? AND key = ?", self.id, key)
        try:
            return cast(T, msgspec.json.decode(found[0][0], type=kind)) if found else default
        except msgspec.DecodeError as error:
            raise StorageError(f"What is kept about {self.name} is damaged: {error}.") from error

    def write(self, key: str, value: object) -> None:
        """Values are small, so one is kept even where there is no room for a file."""
        text = msgspec.json.encode(value, enc_hook=lambda number: number.item()).decode()
        self._put(key, len(text), None, text)

    def update(self, key: str, kind: Any, default: T, change: Callable[[T], T]) -> None:
        """Change the value as it is by now, since another tab may be open."""
        with transaction():
            self.write(key, change(self.read(key, kind, default)))

    def path_of(self, key: str) -> Path | None:
        found = select("SELECT hash FROM records WHERE item = ? AND key = ?", self.id, key)
        return database.files() / found[0][0] if found else None

    def keep(self, key: str, content: IO[bytes]) -> None:
        """Keep the whole of a file."""
        digest, size = _digest(content), content.seek(0, io.SEEK_END)
        with transaction():
            self._put(key, size, digest, None)
            limits.check_room(self.visitor, 0)
            content.seek(0)
            database.store(content, digest)

    def forget(self, *keys: str) -> None:
        with transaction() as rows:
            for key in keys:
                rows.execute("DELETE FROM records WHERE item = ? AND key = ?", [self.id, key])

    def delete(self) -> None:
        database.delete("items", "id = ?", self.id)

    def _put(self, key: str, size: int, digest: str | None, text: str | None) -> None:
        with transaction() as rows:
            if not select("SELECT 1 FROM items WHERE id = ?", self.id):
                raise StorageError(f"{self.name} has been deleted.")
            record = self.id, key, size, digest, text
            rows.execute("REPLACE INTO records VALUES (?, ?, ?, ?, ?)", record)


@dataclass(frozen=True)
class Workspace:
    visitor: str

    def files(self) -> list[Item]:
        return self._items("file")

    def models(self) -> list[Item]:
        return self._items("model")

    def file(self, id: str) -> Item | None:
        """None unless it is this visitor's."""
        return next((each for each in self.files() if each.id == id), None)

    def add(self, kind: Kind, name: str, content: IO[bytes]) -> Item:
        """The same content under the same name gives the item that is there, with its work."""
        path = database.files() / _digest(content)
        with transaction():
            for each in self._items(kind):
                if each.name == name and each.path == path:
                    each.keep(_CONTENT, content)
                    return each
            limits.check_count(self.visitor)
            item = self._insert(token_hex(8), kind, name)
            item.keep(_CONTENT, content)
        return item

    def read(self, key: str, kind: Any, default: T) -> T:
        """A value that belongs to no one file."""
        return Item(self.visitor, self.visitor, "you").read(key, kind, default)

    def write(self, key: str, value: object) -> None:
        with transaction():
            self._insert(self.visitor, "settings", "").write(key, value)

    def note_visit(self) -> None:
        """The days for which things are kept count from here."""
        stale = "SELECT 1 FROM visitors WHERE id = ? AND seen < ?"
        if select(stale, self.visitor, time.time() - limits.HOUR):
            with transaction() as rows:
                rows.execute(
                    "UPDATE visitors SET seen = ? WHERE id = ?", [time.time(), self.visitor]
                )

    def delete(self) -> None:
        """Everything."""
        for item in [*self.files(), *self.models()]:
            item.delete()
        database.delete("visitors", "id = ?", self.visitor)

    def _items(self, kind: Kind) -> list[Item]:
        """The newest first."""
        query = "SELECT id, name, added FROM items WHERE visitor = ? AND kind = ? ORDER BY rowid"
        return [Item(self.visitor, *row) for row in reversed(select(query, self.visitor, kind))]

    def _insert(self, id: str, kind: str, name: str) -> Item:
        with transaction() as rows:
            rows.execute(
                "INSERT OR IGNORE INTO visitors VALUES (?, ?)", [self.visitor, time.time()]
            )
            row = id, self.visitor, kind, name, (added := time.time())
            rows.execute("INSERT OR IGNORE INTO items VALUES (?, ?, ?, ?, ?)", row)
        return Item(self.visitor, id, name, added)


def _digest(content: Any) -> str:
    content.seek(0)
    return hashlib.file_digest(content, "sha256").hexdigest()
