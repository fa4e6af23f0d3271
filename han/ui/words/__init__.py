"""The paper's Figures 3 and 4, from the counts that a checkpoint carries."""

import streamlit as st

from han.analysis import card
from han.ui import components, models, plain, sidebar


def page() -> None:
    plain.title(
        "One word, many reviews",
        "The same word draws more attention in some reviews than in others.",
    )
    names = sidebar.checkpoints(compare=False)
    with plain.refusals():
        if names:
            _word(names[0])


def _word(name: str) -> None:
    model = models.load(name)
    counted = card.optional(lambda: dict(model.card["word_attention"]))
    if not counted:
        st.info(plain.markdown(f"{name} carries no counts of attention. Try it on a file instead."))
        return
    choices = sorted(counted, key=lambda word: (("good", "bad", word).index(word), word))
    word = st.selectbox("Word", choices, width=280)
    card.optional(lambda: components.histograms(counted[word], list(model.label_names.values())))
    st.caption(
        "Each chart shows how much of its sentence's attention the word drew, over the "
        "checkpoint's validation reviews: first all of them, then those of each true label. "
        "Yang et al. found that “good” draws more as stars rise, and “bad” as they fall "
        "(their Figures 3 and 4)."
    )
