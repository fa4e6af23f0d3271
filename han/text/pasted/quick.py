"""A quick yes for a plain review, as nearly all are, so that finding the review costs nothing.

Each sign is far cheaper to look for than what it hints at. A false alarm costs only time.
"""

import re

from han.text.pasted.lines import LONGEST

_MARKUP = ("<", "&lt;", "**", "__", "~~", "```", "](", "[/", "[ ", "[]", "[_", "( )")
_WORDS = ("Verified", "Translated", "translated ")
_BOX = re.compile("[☐□◻⬜🔲❏▢⚪◯○\u2028\u2029]")
_OPENING = re.compile(r"[#>*_\[]|Rate|Score|\D{0,24}+\d(?:\.\d (?:out )?of| of 5| star rat)")
_CLOSING = re.compile(
    r"(?:(?:read|show|see|view|[.…]) ?(?:more|less)|(?:full|entire|whole) review|e reading)\W{0,3}$"
    r"|(?:this|review) (?:helpful|useful)|helpful\W*(?:report|\d)"
)
_LAST_WORDS = ("helpful.", "helpful?", "useful.", "useful?", "to vote.", "Read more.", "ore...")
REPLY = re.compile(r"respon|repl|owner|thank|sorry|apolog|dear|hi |hello|your (?:feedback|review)")


def is_plain(text: str) -> bool:
    for sign in _MARKUP:
        if sign[0] in text and sign in text:
            return False
    if ("V" in text or "(" in text or "[" in text) and any(word in text for word in _WORDS):
        return False
    if has_reply(text) or (not text.isascii() and _BOX.search(text)):
        return False
    if "\n" not in text and "\r" not in text:
        return not may_hold_page(text.strip())
    lines = list(filter(None, map(str.strip, text.replace("\r", "\n").split("\n"))))
    rest = lines[1:]
    return (
        all(line[-1] in '.!?"' or (len(line) > LONGEST and line[-1] != "-") for line in lines)
        and not any(map(may_hold_page, lines))
        and not any(line.startswith("This re") or REPLY.search(line[:50].lower()) for line in rest)
    )


def has_reply(text: str) -> bool:
    """Whether a reply may start inside a line."""
    return "for your " in text or ("R" in text and "Response from" in text)


def may_hold_page(line: str) -> bool:
    """Whether a page's words may stand at either end of a line of prose."""
    if line.endswith((".", "!", "?")):
        return line.endswith(_LAST_WORDS) or bool(_OPENING.match(line))
    return bool(_OPENING.match(line) or _CLOSING.search(line[-30:].lower()))
