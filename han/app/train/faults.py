"""The audit of the file, with a button for each correction.

A button stays in its place once it is pressed, so that a double click can't land on Undo.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import streamlit as st

from han.app import plain
from han.app.file.row import heatmaps
from han.app.train.dataset import Corrections, Dataset
from han.app.train.heatmaps import paged
from han.app.train.training import Result, Training
from han.evaluation.audit import Audit, Phrase, wording
from han.evaluation.listing import shortened
from han.explain.classifier import Classifier

_AT_ONCE = 10
_SHOWN = 400  # characters of a text; its heatmap has it whole


def show(training: Training, dataset: Dataset, result: Result, model: Classifier) -> None:
    faults = _Faults(training, dataset, result, model, training.corrections())
    if audit := result.audit:
        faults.phrases(audit)
        faults.suspects(audit)
        faults.conflicts(audit)
        if audit.small_classes:
            _section("Small labels", wording.about_small_classes(audit))
    else:
        st.info("The audit was stopped. Train again to have one.")
    faults.earlier()


def _section(title: str, about: str) -> None:
    st.subheader(title)
    st.caption(plain.markdown(about))


@dataclass(frozen=True)
class _Faults:
    training: Training
    dataset: Dataset
    result: Result
    model: Classifier
    corrections: Corrections

    def phrases(self, audit: Audit) -> None:
        _section("Giveaway phrases", wording.about_phrases(audit))
        self._phrases(audit.phrases)
        if audit.phrases and audit.unconfirmed_phrases:
            st.caption(plain.markdown(wording.about_unconfirmed(audit)))
        self._phrases(audit.unconfirmed_phrases)
        if audit.ordinary_phrases:
            with st.expander("Ordinary words that it leans on", type="compact"):
                st.caption(wording.ABOUT_ORDINARY)
                self._phrases(audit.ordinary_phrases)

    def suspects(self, audit: Audit) -> None:
        _section("Labels that may be wrong", wording.about_suspects(audit))
        for suspect in paged(audit.suspects, _AT_ONCE, f"suspects-{self.model.name}"):
            self._row(suspect.row, "suspect", suspect.suggested)

    def conflicts(self, audit: Audit) -> None:
        if audit.conflicts:
            _section("Duplicates", wording.about_conflicts(audit))
            copies = [row for conflict in audit.conflicts for row in conflict.rows]
            for row in paged(copies, _AT_ONCE, f"conflicts-{self.model.name}"):
                self._row(row, "copy")

    def earlier(self) -> None:
        """The audit is of the corrected file, so it no longer lists these."""
        made = self.result.corrections
        if made == Corrections():
            return
        with st.expander("Corrections that this model was trained with", key="train-earlier"):
            for at, phrase in enumerate(made.phrases):
                self._phrase(phrase, f"earlier-{at}")
            for row in paged(list(made.labels), _AT_ONCE, f"earlier-{self.model.name}"):
                self._row(row, "earlier")

    def _phrases(self, phrases: Sequence[Phrase]) -> None:
        for each in phrases:
            self._phrase(each.phrase, each.label, wording.phrase_in_words(each), each.rows[0])

    def _phrase(self, phrase: str, key: str, about: str = "", example: int | None = None) -> None:
        struck, key = phrase in self.corrections.phrases, f"phrase-{hash((phrase, key))}"
        tag = "del" if struck else "q"
        with st.container(border=True):
            shown = f"<{tag}>{plain.html(phrase)}</{tag}>"
            st.html(f'<p class="fault"><b>{shown}</b><br>{plain.html(about)}</p>')
            bar = st.container(horizontal=True, vertical_alignment="center")
            strike, back = (
                self._change(partial(Corrections.with_phrase, phrase=phrase, struck=x))
                for x in (True, False)
            )
            bar.button("Strike it from the file", f"{key}-strike", on_click=strike, disabled=struck)
            is_open = example is not None and bar.toggle("Heatmap", key=f"{key}-open")
            if struck:
                bar.button("Put it back", f"{key}-back", on_click=back)
            if is_open and example is not None:
                self._heatmap(example, key)

    def _row(self, row: int, kind: str, suggested: str | None = None) -> None:
        def relabel(label: str) -> Callable[[], None]:
            return self._change(lambda made: made.with_label(row, None if label == own else label))

        own, now = self.dataset.rows[row].label, self.dataset.label(row, self.corrections)
        key, text = f"{kind}-{row}", self.dataset.text(row, self.result.corrections)
        label = f"<b>{plain.html(own)}</b>"
        if now != own:
            label = f"<del>{plain.html(own)}</del> <b>{plain.html(now or 'no label')}</b>"
        with st.container(border=True, key=key):
            st.html(
                f'<p class="fault"><small>{plain.html(self.dataset.place(row))}</small> {label}'
                f'<br><span dir="auto">{plain.html(shortened(text, _SHOWN))}</span></p>'
            )
            bar = st.container(horizontal=True, vertical_alignment="center")
            for new in [suggested, ""] if suggested else [""]:
                title = f"Change to {shortened(new, 40)}" if new else "Drop the label"
                bar.button(
                    plain.markdown(title),
                    f"{key}-to-{new}",
                    on_click=relabel(new),
                    disabled=now == new,
                )
            if others := [each for each in self.dataset.sizes if each not in (own, suggested)]:
                bar.menu_button(
                    "Another label",
                    others,
                    format_func=plain.markdown,
                    key=f"{key}-other",
                    on_click=lambda: relabel(st.session_state[f"{key}-other"])(),
                )
            is_open = bar.toggle("Heatmap", key=f"{key}-open", disabled=not text.strip())
            if now != own:
                bar.button("Undo", key=f"{key}-undo", on_click=relabel(own))
            if is_open:
                self._heatmap(row, key)

    def _heatmap(self, row: int, key: str) -> None:
        text = self.dataset.text(row, self.result.corrections)
        label = self.dataset.label(row, self.corrections)
        heatmaps([self.model], text, self.dataset.place(row), label, f"{key}-heatmap")

    def _change(self, change: Callable[[Corrections], Corrections]) -> Callable[[], None]:
        return plain.refusals()(partial(self.training.correct, change))
