"""HTML, BBCode, Markdown and checklists: the marks to drop, and the options not ticked."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import accumulate

from han.text.edited import Edit
from han.text.pasted.lexicon import listed

_FLAGS = {"hidden", "disabled", "checked", "open", "itemscope", "async", "defer", "/"}

_ESCAPED_TAG = re.compile(r"&lt;/?([a-z][a-z1-6]{0,9})(?: [a-z-]+=[^<>\n]{0,300}?)? ?/?&gt;", re.I)
_BBCODE = re.compile(r"\[img\][^\[\s]{0,500}\[/img\]|\[(/?)([a-z1-6]+|\*)(=[^\[\]\n]*)?\]", re.I)
_LINE_MARK = re.compile(r"^ {0,3}(?:(?:> ?)+(?=[^\W\d]|[*#_\[>]|$)|#{1,6} (?=\D))+|^```\w*$", re.M)
_LINK = re.compile(
    r"(!?\[)[^\[\]\n]{0,300}(\]\((?:https?:|/|#|www\.)[^()\s]{0,500}(?: \"[^\"]*\")?\))"
)
_EMPHASIS = re.compile(
    r"(?<![\w*`~])(\*{1,3}|_{1,3}|~~|`)(?=[^\s*`~])(?!_)(.{1,500}?)(?<=[^\s`~])(\1)(?![\w*`~])",
    re.S,
)
_TICKED = r"[☑☒✅✔✓🗹🗷🔘◉⦿■▣]\ufe0f?|\[ ?[xX✓✔] ?\]|\([xX]\)"
_UNTICKED = r"[☐□◻⬜🔲❏▢⚪◯○]\ufe0f?|\[[ _]{0,3}\]|\( \)"
_BOX = re.compile(rf"(?:^ *[-*] )?(?:({_TICKED})|{_UNTICKED})", re.M)


def markup(text: str) -> Iterator[Edit]:
    if "<" in text and ">" in text:
        yield from _Html(text).tags()
    if "&lt;" in text:
        escaped = (tag for tag in _ESCAPED_TAG.finditer(text) if tag[1].lower() != "br")
        yield from (_tag(*tag.span(), tag[1]) for tag in escaped if _is_tag(tag[1]))
    if "[/" in text:
        yield from _bbcode(text)
    if any(map(text.__contains__, "*_#>`~]")):
        yield from _markdown(text)


def _is_tag(name: str) -> bool:
    return name.lower() in listed("block", "inline")


def _tag(start: int, end: int, name: str) -> Edit:
    return Edit(start, end, "\n" * (name.lower() in listed("block")), "markup")


class _Html(HTMLParser):
    """Only real tags count: "<sigh>" and "<a minute, or >" are the reviewer's."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.edits: list[Edit] = []
        self._text = text
        self._lines = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self._opened: dict[str, int] = {}
        self._paired = False
        self._end = -1  # of the latest closing tag

    def tags(self) -> list[Edit]:
        self.feed(self._text.replace("<![", "<!-"))  # the parser raises on an unknown "<![…"
        spaces = (Edit(*each.span(), " ", "markup") for each in re.finditer("&nbsp;", self._text))
        # Stray tags among other angle brackets are being written about.
        sure = self._paired or listed("block") & self._opened.keys() or '="' in self._text
        return [*self.edits, *spaces] if sure or len(self.edits) == self._text.count("<") else []

    def _here(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = [value is not None or name in _FLAGS for name, value in attrs]
        if any(values) or (_is_tag(tag) and not attrs):
            start = self._opened[tag] = self._here()
            # A page lays out neighbouring fields apart, though no space stands between them.
            name = "div" if start == self._end and attrs else tag
            self.edits.append(_tag(start, start + len(self.get_starttag_text() or ""), name))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        if _is_tag(tag) or tag in self._opened:
            self._paired |= tag in self._opened
            self._end = self._text.index(">", self._here()) + 1
            if tag in listed("not_text") and tag in self._opened:
                self.edits.append(Edit(self._opened.pop(tag), self._end, "\n", "page"))
            self.edits.append(_tag(self._here(), self._end, tag))

    def handle_comment(self, data: str) -> None:
        end = self._text.index(">", self._here() + len(data) + 2) + 1
        self._paired = True
        self.edits.append(Edit(self._here(), end, "", "markup"))

    def handle_decl(self, decl: str) -> None:
        self.handle_comment(decl)


def _bbcode(text: str) -> Iterator[Edit]:
    tags = list(_BBCODE.finditer(text))
    closed = {"*", "hr"} | {tag[2].lower() for tag in tags if tag[1]}
    for tag in tags:
        if _is_tag(name := (tag[2] or "img").lower()) and (name in closed or not tag[2]):
            yield _tag(*tag.span(), name)


def _markdown(text: str) -> list[Edit]:
    """People stress a word with *one* mark in plain text too, so that alone is no Markdown."""
    spans = [mark.span() for mark in _LINE_MARK.finditer(text)]
    for link in _LINK.finditer(text):
        spans += [link.span()] if link[1] == "![" else [link.span(1), link.span(2)]
    stressed = list(_emphasis(text, 0, len(text)))
    if spans or any(len(found[1]) == 2 or found[0] == text.strip() for found in stressed):
        spans += [found.span(mark) for found in stressed for mark in (1, 3)]
    return [Edit(*span, "", "markup") for span in spans]


def _emphasis(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    for found in _EMPHASIS.finditer(text, start, end):
        yield found
        yield from _emphasis(text, *found.span(2))


def checklist(text: str) -> Iterator[Edit]:
    """An option runs from its box to the next box, or to the line's end."""
    boxes = list(_BOX.finditer(text)) if "[" in text or "( )" in text or not text.isascii() else []
    if len({box[1] is None for box in boxes}) < 2:
        return  # a list of ticks alone, or of empty boxes as bullets, is read as it is
    for box, limit in zip(boxes, [*(box.start() for box in boxes[1:]), len(text)], strict=True):
        if box[1]:
            yield Edit(*box.span(), "\n", "markup")
        else:
            option = text[box.start() : limit].splitlines()[0]
            yield Edit(box.start(), box.start() + len(option), "\n", "unticked")
