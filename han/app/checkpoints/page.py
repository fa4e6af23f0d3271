"""Every checkpoint's card, side by side."""

from collections.abc import Sequence

import streamlit as st

import han
from han.app import cards, models, plain, sidebar
from han.explain.methods import METHODS
from han.models.checkpoint import card

_ALWAYS_SHOWN = ("Data", "Terms")


def page() -> None:
    plain.title("Checkpoints", "What each model learned from, and how far to trust it.")
    sidebar.checkpoints()
    grid, listed = st.container(key="cards"), cards.listed()
    for at, name in enumerate(listed):
        with grid.container(border=True, height="stretch", gap="xsmall", key=f"card-{at}"):
            st.html(f'<h2 class="card-name">{plain.html(name)}</h2>')
            with plain.refusals():
                _card(models.load(name, listed), cards.introduction(listed[name])["about"])


def _card(model: "han.Classifier", introduction: str) -> None:
    from han.app import charts

    details = model.card
    about = plain.html(str(details.get("about") or introduction or "Its card has no description."))
    st.html(f'<p class="card-about">{about}</p>{_shares("Accuracy", card.accuracies(details))}')
    if curve := card.optional(lambda: charts.learning_curve(details["curve"])):
        st.altair_chart(curve, alt="The learning curve", height=190)
    facts = dict(card.facts(details))
    shown = {"Labels": " · ".join(model.label_names.values())}
    shown["Methods"] = ", ".join(METHODS[method].title for method in model.methods)
    shown |= {fact: facts.pop(fact, "Not recorded") for fact in _ALWAYS_SHOWN}
    st.html(_shares("Behaviours", card.behaviours(details)) + _facts(shown))
    if not model.is_han:
        return
    with st.expander("More measures, and the recipe", type="compact"):
        st.html(_facts(facts))
        if rows := card.explanation_table(details):
            plain.table(rows)
        if commands := card.commands(details):
            st.code("\n".join(commands), language=None, wrap_lines=True)
    with st.expander("How to cite it", type="compact"):
        st.code(card.citation(model.name, model.hash, details), language=None, wrap_lines=True)


def _shares(heading: str, shares: Sequence[tuple[str, float]]) -> str:
    rows = "".join(
        f'<li style="--share:{share:.1%}"><span>{plain.html(name)}</span><b>{share:.1%}</b></li>'
        for name, share in shares
    )
    rows = f"<ul>{rows}</ul>" if rows else "<p>Not measured</p>"
    return f'<div class="shares {heading.lower()}"><h3>{heading}</h3>{rows}</div>'


def _facts(facts: dict[str, str]) -> str:
    items = "".join(f"<dt>{name}</dt><dd>{plain.html(text)}</dd>" for name, text in facts.items())
    return f'<dl class="facts">{items}</dl>'
