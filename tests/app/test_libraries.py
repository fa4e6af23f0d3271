import ast
import subprocess
import sys

from han.locations import PACKAGE

CODE = """
import sys, threading
from han.app import libraries, main

typist = threading.Thread(target=__import__, args=["nltk"])
typist.start()
libraries.import_for_other_pages()
typist.join()
print(*sys.modules)
"""


def test_no_page_is_left_to_import_anything_beside_another_thread():
    late = set()
    for file in (PACKAGE / "app").rglob("*.py"):
        nodes = () if file.parent.name == "lab" else ast.walk(ast.parse(file.read_text("utf-8")))
        for node in nodes:
            if isinstance(node, ast.ImportFrom) and node.col_offset:
                folder = PACKAGE.parent.joinpath(*node.module.split("."))
                names = (x.name for x in node.names if (folder / f"{x.name}.py").exists())
                late |= {node.module, *(f"{node.module}.{name}" for name in names)}
    assert "han.app.train.overview" in late
    assert late <= set(subprocess.check_output([sys.executable, "-c", CODE], text=True).split())
