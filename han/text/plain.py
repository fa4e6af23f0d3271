"""Undo what scrapers and other tokenizers do to a text, and map spans back to it as typed."""

import html
import re
from bisect import bisect_left

from han.text.edited import Edit, Edited

_APOSTROPHE = r"(?:['’]|&(?:amp;)?(?:#0?39|#x27|#8217|#x2019|apos|rsquo);)"
_DISGUISE = re.compile(
    r"&(?:amp;){0,3}(?:[a-z][a-z0-9]{1,30}|#[0-9]{1,7}|#x[0-9a-f]{1,6});"
    r"|-[lr][rsc]b-|``|''"  # the Penn Treebank's brackets and quotes
    rf"| (?<=[a-z] )(?=(?:n{_APOSTROPHE}t|{_APOSTROPHE}(?:[smdt]|re|ve|ll))(?![\w'’-]))"
    rf"| (?<=[a-z] ){_APOSTROPHE} (?=(?:[smdt]|re|ve|ll)(?![\w'’-]))",
    re.IGNORECASE,
)
_SIGNS = ("&", " '", " ’", " n'", " n’", " N'", " N’", "b-", "B-", "``", "''")
_TREEBANK = dict(zip(["-lrb-", "-rrb-", "-lsb-", "-rsb-", "-lcb-", "-rcb-"], "()[]{}", strict=True))
_TREEBANK |= {"``": '"', "''": '"'}


def _meaning(disguise: str) -> str:
    if disguise[0] == " ":
        return "'" if len(disguise) > 1 else ""
    return _TREEBANK.get(disguise.lower()) or html.unescape(re.sub("^&(amp;)+(?=.)", "&", disguise))


def undisguised(text: str) -> Edited:
    """With "wouldn't" for "would n't" and for "wouldn&#39;t"."""
    if not any(sign[-1] in text and sign in text for sign in _SIGNS):
        return Edited(text)
    edits = (Edit(*each.span(), _meaning(each[0])) for each in _DISGUISE.finditer(text))
    return Edited(text, (edit for edit in edits if len(edit.new) <= 1))


def take_in_entities(text: str, edits: list[Edit], edges: list[int]) -> None:
    """An entity that is in no word, such as &nbsp;, still shows: it joins its neighbour's span."""
    for start, end, *_ in edits:
        if text[start] == "&" and (at := bisect_left(edges, end)) % 2 == 0:
            edges[max(0, at - 1)] = end if at else start
