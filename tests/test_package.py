import subprocess
import sys
import zipfile
from contextlib import ExitStack

from playwright.sync_api import Error, expect

from benchmarks.server import ROOT, chromium, serving


def test_a_wheel_serves_the_app_from_any_folder(tmp_path, unavailable):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (built,) = tmp_path.glob("*.whl")
    assert built.stat().st_size < 100e6
    with zipfile.ZipFile(built) as wheel:
        wheel.extractall(tmp_path / "site")
    for folder in ("assets", "checkpoints"):
        packed = tmp_path / "site/han/bundled" / folder
        assert files(packed) == files(ROOT / folder)

    # The app notes which han it runs, since the clone may be installed too.
    app = tmp_path / "site/han/bundled/app.py"
    app.write_text(app.read_text() + "\nimport han\nprint(han.__file__, file=open('which', 'w'))\n")
    environment = {"PYTHONPATH": str(tmp_path / "site")}
    with ExitStack() as stack:
        try:
            page = stack.enter_context(chromium()).new_page()
        except Error:
            unavailable("no Chromium was found, so the wheel's page can't be opened")
        command = serving("han", "app", "--port", folder=tmp_path, environment=environment)
        page.goto(f"{stack.enter_context(command).url}/?text=Dr.+Lee+was+great&checkpoint=imdb")
        words, crash = page.locator("[data-word-weight]"), page.get_by_test_id("stException")
        # Nothing in a new wheel is compiled yet.
        expect(words.or_(crash).first).to_be_visible(timeout=240_000)
        assert not crash.all_inner_texts()
        assert words.last.inner_text() == "great"
        assert (tmp_path / "which").read_text().strip() == str(tmp_path / "site/han/__init__.py")
        page.close()


def files(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}
