"""Undo what scrapers and other tokenizers do to a text, and map spans back to it as typed."""

import html
import re
from bisect import bisect_left, bisect_right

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


class Plain:
    """`text` has "wouldn't" for "would n't" and for "wouldn&#39;t"."""

    def __init__(self, typed: str) -> None:
        self._changes: list[tuple[int, int, int, int]] = []  # start, end here; start, end as typed
        parts, done, length = [], 0, 0
        for found in _DISGUISE.finditer(typed) if any(map(typed.__contains__, _SIGNS)) else ():
            if (meaning := _meaning(found[0])) != found[0] and len(meaning) <= 1:
                start = length + found.start() - done
                parts += [typed[done : found.start()], meaning]
                done, length = found.end(), start + len(meaning)
                self._changes.append((start, length, *found.span()))
        self.text, self._typed = "".join([*parts, typed[done:]]), typed

    def edges_as_typed(self, edges: list[int]) -> list[int]:
        if not self._changes:
            return edges
        ends = [0, *(end for _, end, _, _ in self._changes)]
        shifts = [0, *(typed_end - end for _, end, _, typed_end in self._changes)]
        moved = [edge + shifts[bisect_right(ends, edge) - 1] for edge in edges]
        # An entity that is in no word, such as &nbsp;, still shows: it joins its neighbour's span.
        for _, _, start, end in self._changes:
            at = bisect_left(moved, end)
            if at % 2 == 0 and self._typed[start] == "&":
                if at:
                    moved[at - 1] = end
                else:
                    moved[0] = start
        return moved
