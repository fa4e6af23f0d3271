import re
from pathlib import Path


def example(heading):
    """The first block of Python under this heading of docs/figures.md."""
    manual = (Path(__file__).parents[2] / "docs/figures.md").read_text("utf-8")
    return re.search(rf"(?s)## {re.escape(heading)}\n.*?```python\n(.*?)```", manual)[1]
