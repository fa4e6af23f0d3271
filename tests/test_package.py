import os
import subprocess
import sys
import zipfile
from urllib.request import ProxyHandler, build_opener

from benchmarks.server import ROOT, serving


def test_a_wheel_works_from_any_folder(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    environment = {"PYTHONPATH": str(tmp_path / "site")}
    code = (
        "import han.cli, han.locations as here; print(here.APP, here.APP.exists());"
        "han.cli.main(['explain', 'Dr. Lee was great.', '-c', 'imdb', '-o', 'figure.png'])"
    )
    out = subprocess.check_output(
        [sys.executable, "-c", code], cwd=tmp_path, env=os.environ | environment, text=True
    )
    assert out.strip() == f"{tmp_path / 'site/han/bundled/app.py'} True"
    assert (tmp_path / "figure.png").read_bytes().startswith(b"\x89PNG")
    with serving("han", "app", "--port", folder=tmp_path, environment=environment) as server:
        assert build_opener(ProxyHandler({})).open(server.url).status == 200
