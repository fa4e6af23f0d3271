"""The paper's Figures 3 and 4, from the counts that a checkpoint carries."""

import streamlit as st

from han.app import components, models, plain, sidebar
from han.checkpoint import card
from han.display import counted

_PAPERS_WORDS = ("good", "bad")


def page() -> None:
    plain.title(
        "One word, many reviews",
        "The same word draws more attention in some reviews than in others.",
    )
    for name in sidebar.checkpoints(compare=False):
        with plain.refusals():
            _word(name)


def _word(name: str) -> None:
    from han.predictions.word_statistics import most_informative

    model = models.load(name)
    histograms = card.optional(lambda: dict(model.card["word_attention"]))
    if not histograms or not (informative := card.optional(lambda: most_informative(histograms))):
        st.info(plain.markdown(f"{name} carries no counts of attention. Try it on a file instead."))
        return
    names = list(model.label_names.values())
    papers = [word for word in _PAPERS_WORDS if word in histograms]
    suggested = dict.fromkeys(papers + informative if len(names) <= 5 else informative)
    typed = st.selectbox(
        "Word",
        [*suggested, *sorted(histograms.keys() - suggested)],
        accept_new_options=True,
        help="The list starts with the words that say most about a label. Type to find another.",
        key=f"word-of-{model.hash}",
        persist_state="session",
        width=280,
    )
    if (word := model.vocabulary.fold(typed.strip())) not in histograms:
        kept = f"{name} carries counts for {counted(len(histograms), 'word')}"
        way_out = "Under “Explore a file” you can follow any word through your own reviews."
        st.info(plain.markdown(f"{kept}, and “{typed}” is not one of them. {way_out}"))
        return
    card.optional(lambda: components.histograms(histograms[word], names))
    st.caption(
        "Each chart shows how much of its sentence's attention the word drew, over the "
        "checkpoint's validation reviews: first all of them, then those of each true label. "
        "Yang et al. found that “good” draws more as stars rise, and “bad” as they fall "
        "(their Figures 3 and 4)."
    )
