import pytest

from han.render import fonts, shaping


@pytest.fixture
def system_fonts(unavailable):
    found = list(map(fonts.font_for, "服ب👍"))
    if not (all(found) and found[-1].family == "Noto Color Emoji"):
        unavailable("fonts for Chinese and Arabic, or Noto Color Emoji, are not installed")


@pytest.fixture
def no_system_fonts(monkeypatch):
    def forget():
        fonts.font_for.cache_clear()
        shaping._remembered_width.cache_clear()

    monkeypatch.setattr(fonts, "installed", list)
    forget()
    yield
    forget()
