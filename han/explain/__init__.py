"""What one checkpoint or several read in a text, ready to be stored and drawn."""

from han.explain.comparison import MOST_CHECKPOINTS, Comparison, compare, from_json
from han.explain.explanation import Explanation

__all__ = ["MOST_CHECKPOINTS", "Comparison", "Explanation", "compare", "from_json"]
