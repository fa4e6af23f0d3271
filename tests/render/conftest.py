import pytest

from han.render import fonts, shaping


@pytest.fixture
def system_fonts(unavailable):
    if not all(map(fonts.font_for, "服ب👍")):
        unavailable("the Noto fonts for Chinese, Arabic and emoji are not installed")


@pytest.fixture
def no_system_fonts(monkeypatch):
    def forget():
        fonts.font_for.cache_clear()
        shaping._remembered_width.cache_clear()

    monkeypatch.setattr(fonts, "installed", list)
    forget()
    yield
    forget()
