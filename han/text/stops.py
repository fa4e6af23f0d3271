"""Whether a full stop, or another closing mark, ends its sentence."""

import re
from functools import cached_property

from han.text.punkt import LISTED, TITLES, Punkt


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# Abbreviations that never end a sentence, in English, German, French or Spanish.
_NEVER_LAST = TITLES | _words(
    """v.s z.b d.h u.a v.a z.t u.u i.d.r o.g bzw bspw bzgl ca evtl ggf inkl exkl zzgl sog vgl nr
    mme mlle sra srta"""
)
# Abbreviations that end a sentence when a capital follows.
_OFTEN_LAST = _words(
    "etc hr hrs min mins sec secs yr yrs wks mos lbs pcs appt dept usw std stck tel uvm mio"
)
_ABBREVIATED = LISTED | _NEVER_LAST | _OFTEN_LAST
# After these, a single letter is a name or a size and not an initial: "plan B."
_LETTERED = _words(
    """size sz sized a an the my usual grade plan vitamin type class option gate terminal row
    section lot building block zone model cup größe talla taille"""
)
# Common first words of an English sentence.
_OPENERS = _words(
    """the a an i we you he she it they this that these those there my our their his her its
    nobody no none nothing never not everyone everything everybody someone something all both
    but and so then when if after before what why how still also however would will don't didn't
    i'm i've i'd i'll it's that's we're we'll they're very too great good bad terrible awful"""
)
# German writes an ordinal with a full stop: "am 3. Mai".
_BEFORE_ORDINAL = _words(
    """am im vom zum zur beim ins der die das den dem des jeden jedes mein meine meinem meinen
    unser unsere unserem unseren sein seinen seinem ihr ihren ihrem"""
)
_AFTER_ORDINAL = _words(
    """januar jänner februar märz april mai juni juli august september oktober november dezember
    mal etage jahrhundert klasse geburtstag"""
)
_INITIALISM = re.compile(r"(?:[a-z]\.)+[a-z]")


class FirstStops:
    """The rules of tokenizer version 1, for one text."""

    CLOSERS = frozenset("\"'”’)]»」』）")

    def __init__(self, words: list[str], edges: list[int], punkt: Punkt) -> None:
        self.words, self.edges, self.punkt = words, edges, punkt
        self.ends: set[int] = set()  # those found so far

    def is_plain(self, mark: int) -> bool:
        """A full stop between ordinary words. It always ends a sentence."""
        words = self.words
        if not (0 < mark < len(words) - 1 and words[mark] == "." and mark not in self.ends):
            return False
        before, after = words[mark - 1].lower(), words[mark + 1]
        if len(before) < 2 or before in _ABBREVIATED or before in self.punkt.abbreviations:
            return False
        return before.isascii() and before.isalpha() and after.isalpha() and after != "s"

    def closes(self, at: int) -> bool:
        """Whether this word is a quote or bracket that closes what stands before it."""
        return self.words[at] in self.CLOSERS and self._glued(at)

    def ends_sentence(self, mark: int, at: int) -> bool:
        """Whether the stop that is word `mark` makes word `at` start a sentence."""
        stop, after = self.words[mark], self.words[at]
        if after in (",", ";", ":") or mark in self.ends:
            return False
        if stop != ".":
            trails_off = stop[0] in ".…"
            quoted = self.words[at - 1] in self.CLOSERS  # "Wow!" she said
            return not ((trails_off or quoted) and after[0].islower())
        if self.words[mark - 1].isdigit():
            return self._after_number(mark - 1, after)
        return self._after_word(mark - 1, at)

    def _glued(self, at: int) -> bool:
        return self.edges[2 * at - 1] == self.edges[2 * at]

    def _starts_sentence(self, at: int) -> bool:
        return at == 0 or at in self.ends

    def _after_number(self, number: int, after: str) -> bool:
        numbers_an_item = self._starts_sentence(number) or self.words[number - 1] == ":"
        return not (len(self.words[number]) <= 2 and numbers_an_item)

    def _after_word(self, word: int, at: int) -> bool:
        before, after = self.words[word], self.words[at]
        if before.lower() in TITLES or (before.lower() == "no" and after.isdigit()):
            return False
        return self.punkt.ends_sentence(before, after)


class Stops(FirstStops):
    """Version 2 adds lists, ordinals, and abbreviations and letters that end a sentence."""

    CLOSERS = FirstStops.CLOSERS | frozenset("“‘«")  # as German closes its quotes
    _item = 0  # the number of a list's latest item

    def closes(self, at: int) -> bool:
        opens = self.words[at] in "“‘«" and at + 1 < len(self.words) and self._glued(at + 1)
        return super().closes(at) and not opens

    def _before(self, at: int) -> str:
        return self.words[at - 1].lower() if at > 0 else ""

    @cached_property
    def _last_second_item(self) -> int:
        words = self.words
        return max(
            (at for at in range(len(words) - 1) if words[at : at + 2] == ["2", "."]), default=0
        )

    def _after_number(self, number: int, after: str) -> bool:
        digits, before = self.words[number], self._before(number)
        if len(digits) > 2 or not digits.isascii():
            return True
        if after.lower() in _AFTER_ORDINAL:
            return False
        starts_list = digits == "1" and before == ":" and self._last_second_item > number
        goes_on = self._item > 0 and int(digits) == self._item + 1 and before not in _LETTERED
        if self._starts_sentence(number) or starts_list or goes_on:
            if goes_on:
                self.ends.add(number)  # "1. good view 2. slow bar"
            self._item = int(digits)
            return False
        english = self._before(number - 1) == "i" or after.lower() in _OPENERS  # "I am 30."
        return english or before not in _BEFORE_ORDINAL

    def _after_word(self, word: int, at: int) -> bool:
        before, after = self.words[word].lower(), self.words[at]
        if before in _NEVER_LAST or (after == "s" and self._glued(at)):  # M.D.'s
            return False
        if before in _OFTEN_LAST:
            return after[0].isupper()
        letter = len(before) == 1 and before.isalpha()
        if letter and not (before.isascii() or before != before.upper()):
            return True  # a Chinese character is no initial
        initialism = "." in before and bool(_INITIALISM.fullmatch(before))
        if not (letter or initialism or before in LISTED):
            return super()._after_word(word, at)
        if len(after) == 1 and self.words[at + 1 : at + 2] == ["."]:  # z. B., J. K. Rowling
            return False
        if letter and self._before(word) == "." and len(self._before(word - 1)) == 1:
            letter, initialism = False, True
        if after[0].isupper() and after.lower().replace("’", "'") in _OPENERS:
            return True
        if letter and self._before(word) in _LETTERED:
            return after[0].isupper() or self._before(word) == "size"
        return not (initialism and after[0].islower()) and super()._after_word(word, at)
