"""What one checkpoint or several read in a text, ready to be stored and drawn."""

from han.explanation.comparison import MOST_CHECKPOINTS, Comparison, compare, from_json
from han.explanation.explanation import Explanation

__all__ = ["MOST_CHECKPOINTS", "Comparison", "Explanation", "compare", "from_json"]
