import re
from pathlib import Path


def example(heading, page="figures"):
    """The first block of Python under this heading of a page of the manual."""
    manual = (Path(__file__).parents[2] / f"docs/{page}.md").read_text("utf-8")
    return re.search(rf"(?s)## {re.escape(heading)}\n.*?```python\n(.*?)```", manual)[1]
