import os
import shutil
import time

from han.app import cache, cards, visitor
from tests.cases import TINY


def test_a_visitors_checkpoints_are_listed_for_them_alone(monkeypatch):
    mine, theirs = (visitor.key_of({visitor.COOKIE: each}) for each in ("../a", "b"))
    monkeypatch.setattr(visitor, "key", lambda: mine)
    (folder := visitor.folder() / "checkpoints").mkdir()
    for name in ("own", "imdb"):
        shutil.copy(TINY, folder / f"{name}.safetensors")
    assert ["own" in cards.listed_for(key) for key in (mine, theirs, None)] == [True, False, False]
    assert cards.listed_for(mine)["imdb"] == cards.listed_for(None)["imdb"]

    os.utime(folder.parent, (0, time.time() - 3600 * (visitor.KEPT_HOURS + 1)))
    monkeypatch.setattr(visitor, "key", lambda: theirs)
    assert (visitor.folder().exists(), folder.exists()) == (True, False)


def test_the_cache_holds_its_bytes_and_lets_the_oldest_go():
    def computed(number):
        made = []
        cache.remembered(("test", number), lambda: made.append(1) or bytes(cache.MAX_BYTES // 5))
        return bool(made)

    assert [computed(n) for n in (0, 0, 1, 2, 3, 4, 4, 0)] == [1, 0, 1, 1, 1, 1, 0, 1]
