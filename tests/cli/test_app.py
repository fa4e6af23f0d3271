"""What `han app` tells Streamlit."""

import pytest
from streamlit.web import cli


@pytest.fixture
def settings(run, monkeypatch):
    """The settings that Streamlit's own parser finds, where it would start its server."""

    def parsed(*flags):
        found = {}
        monkeypatch.setattr(cli.main_run, "callback", lambda **given: found.update(given))
        with pytest.raises(SystemExit):
            run("app", *flags)
        return found

    return parsed


def test_flags_come_first_then_the_environment_then_our_defaults(settings, monkeypatch):
    names = "server_address", "server_maxUploadSize", "theme_dark_sidebar_backgroundColor"
    assert [settings()[name] for name in names] == ["127.0.0.1", 150, "#151B23"]
    monkeypatch.setenv("STREAMLIT_SERVER_ADDRESS", "127.0.0.2")
    monkeypatch.setenv("STREAMLIT_SERVER_MAX_UPLOAD_SIZE", "9")
    monkeypatch.setenv("STREAMLIT_THEME_DARK_SIDEBAR_BACKGROUND_COLOR", "#000000")
    assert [settings()[name] for name in names] == ["127.0.0.2", 9, "#000000"]
    assert settings("--host", "localhost")["server_address"] == "localhost"
