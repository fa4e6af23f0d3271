"""What the main page and the lab say of a text that came with its web page."""

from typing import Any

from han.display import counted, one_line
from han.explain import Explanation, wording
from han.text import Score, find_review

_TITLE = 28  # characters of a review, on its button


def describe(result: Explanation, can_change: bool = True) -> dict[str, Any]:
    """`Pasted` in scripts/pasted.js."""
    review = find_review(text := result.text)
    reviews = [text[start:end] for start, end in review.several if can_change]
    return {
        "skipped": wording.unread([result], dimmed=True),
        "could_skip": can_change and bool(review.skipped),
        "reviews": [(_title(each), each) for each in reviews],
        "score": review.score and _score(review.score, result),
    }


def others(result: Explanation, cautions: list[str]) -> list[str]:
    """Without the one about several reviews, which the page gives with a choice among them."""
    return [line for line in cautions if line != wording.several(result)]


def _title(review: str) -> str:
    words = one_line(" · ".join(filter(None, find_review(review).plain.text.strip().splitlines())))
    return words if len(words) <= _TITLE else f"{words[: _TITLE - 1].rstrip()}…"


def _score(score: Score, result: Explanation) -> dict[str, str | None]:
    """In words, and as the model's nearest label where just one is nearest."""
    value, out_of = score
    stars = counted(int(value), "star") if value == int(value) else f"{value:g} stars"
    said = stars if out_of == 5 else f"{value:g} out of {out_of:g}"
    nearest = []
    if (worth := result.label_values) and out_of > 1:
        low, high = min(worth.values()), max(worth.values())
        wanted = low + (high - low) * (value - 1) / (out_of - 1)
        gaps = {label: round(abs(each - wanted), 6) for label, each in worth.items()}
        nearest = [label for label, gap in gaps.items() if gap == min(gaps.values())]
    label = nearest[0] if len(nearest) == 1 else None
    return {"said": f"The reviewer gave {said}.", "label": label}
