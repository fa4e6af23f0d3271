"""What happens to a command's results when its surroundings fail. No checkpoint is needed."""

import os
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and a shell")
START = "import sys\nfrom han.cli import output\nwith output.guarded():\n"
CHATTY = START + " for row in output.with_progress('ab', 'Work'): output.say('Hm'); print(row)"


def test_results_need_no_standard_error():
    unread, written = os.pipe()
    os.close(unread)
    command = [sys.executable, "-c", CHATTY]
    for each in (command, ["sh", "-c", '"$@" 2>&-', "sh", *command]):
        done = subprocess.run(each, stdout=subprocess.PIPE, stderr=written, timeout=60)
        assert (done.returncode, done.stdout) == (0, b"a\nb\n")
    os.close(written)


def test_a_command_that_is_told_to_end_leaves_no_draft(tmp_path):
    script = (
        "import pathlib, signal\nfrom han.atomic import replacing\n"
        f"{START} with replacing(pathlib.Path(sys.argv[1])): signal.raise_signal(signal.SIGTERM)"
    )
    done = subprocess.run([sys.executable, "-c", script, tmp_path / "out.csv"], timeout=60)
    assert (done.returncode, list(tmp_path.iterdir())) == (128 + signal.SIGTERM, [])
