"""The paper's Figures 3 and 4, from the counts that a checkpoint carries."""

from difflib import get_close_matches

import streamlit as st

from han.app import models, plain, sidebar
from han.display import counted
from han.models.checkpoint import card

_PAPERS_WORDS = ("good", "bad")
_OFFERED = 16


def page() -> None:
    plain.title(
        "One word, many reviews",
        "The same word draws more attention in some reviews than in others.",
    )
    for name in sidebar.checkpoints(compare=False):
        with plain.refusals():
            _word(name)


def _word(name: str) -> None:
    from han.app import charts
    from han.evaluation.word_statistics import most_informative, typed_words

    model = models.load(name)
    histograms = card.optional(lambda: dict(model.card["word_attention"]))
    if not histograms or not (informative := card.optional(lambda: most_informative(histograms))):
        way_out = "Try it on a file instead." if model.is_han else "Only han's own checkpoints do."
        st.info(plain.markdown(f"{name} carries no counts of attention. {way_out}"))
        return
    names = list(model.label_names.values())
    papers = [word for word in _PAPERS_WORDS if word in histograms]
    suggested = dict.fromkeys(papers + informative if len(names) <= 5 else informative)
    key = f"word-of-{model.hash}"
    st.session_state.setdefault(key, next(iter(suggested)))
    typed = st.text_input("Word", max_chars=100, key=key, persist_state="session", width=280)
    words = typed_words(model, typed)
    word = " ".join(map(model.han.vocabulary.fold, words))
    found = word in histograms
    # These never change: a click on one is also what sends the word that was being typed.
    _offer("Words to try", list(suggested)[:_OFFERED], key)
    if not words:
        st.info("Type a word, or choose one above.")
        return
    if not found:
        kept = f"{name} carries counts for {counted(len(histograms), 'word')}"
        way_out = "Under “Explore a file” you can follow any word through your own reviews."
        st.info(plain.markdown(f"{kept}, and “{typed.strip()}” is not one of them. {way_out}"))
        if close := get_close_matches(word, histograms, 8, 0.7):
            _offer("Words like it", close, key)
        with st.expander("All its words"):
            st.caption(plain.markdown(", ".join(sorted(histograms))))
        return
    card.optional(lambda: charts.histograms(histograms[word], names))
    st.caption(
        "Each chart shows how much of its sentence's attention the word drew, over the "
        "checkpoint's validation reviews: first all of them, then those of each true label. "
        "Yang et al. found that “good” draws more as stars rise, and “bad” as they fall "
        "(their Figures 3 and 4)."
    )


def _offer(title: str, words: list[str], field: str) -> None:
    """Buttons that put a word in the field."""

    def take() -> None:
        state = st.session_state
        state[field], state[title] = state[title] or state[field], None

    st.pills(
        title,
        words,
        format_func=plain.markdown,
        key=title,
        on_change=take,
        label_visibility="collapsed",
        wrap=True,
    )
