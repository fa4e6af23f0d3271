"""An audit in words, for the terminal and the page alike."""

from collections.abc import Sequence

from han.data import Row
from han.display import counted, percent
from han.evaluation.audit.findings import SMALL_CLASS, Audit
from han.evaluation.audit.phrases import Phrase
from han.evaluation.listing import first_rows, shortened

ABOUT_ORDINARY = "The checkpoint also leans on these. They read as ordinary words of their labels."


def about_suspects(audit: Audit) -> str:
    if not audit.judged:
        return "There are too few rows to judge one label by the others."
    if not audit.suspects:
        return "Every label agrees with what the other rows suggest."
    return (
        f"The other rows suggest another label for {len(audit.suspects):,} of "
        f"{counted(audit.count, 'row')}. The likeliest mistakes come first. Read each before you "
        "change it: many are only hard or unusual."
    )


def about_phrases(audit: Audit) -> str:
    if audit.phrases:
        return (
            f"{audit.checkpoint} leans on text that looks stamped on, like a signature or a "
            "header. If it is no real sign of its label, strike it from the file and retrain."
        )
    if audit.unconfirmed_phrases:
        return about_unconfirmed(audit)
    return "No signature, header or stray word was found."


def about_unconfirmed(audit: Audit) -> str:
    if audit.checkpoint:
        return (
            f"This text looks stamped on. No verdict of {audit.checkpoint} on these rows changes "
            "without it, but it could mislead on others."
        )
    return "This text looks stamped on, like a signature or a header. A model may lean on it."


def phrase_in_words(phrase: Phrase) -> str:
    found = (
        f"In {phrase.share:.0%} of the rows labelled {phrase.label} and "
        f"{_small_share(phrase.share_elsewhere)} of the others."
    )
    if phrase.flips is None:
        return found
    verdicts = counted(len(phrase.rows), "verdict")
    return f"{found} Striking it out changes {phrase.flips:,} of {verdicts}."


def _small_share(share: float) -> str:
    return "none" if not share else "under 1%" if share < 0.01 else f"{share:.0%}"


def about_conflicts(audit: Audit) -> str:
    if not audit.conflicts:
        return "No text stands under two labels."
    return f"The file has {counted(len(audit.conflicts), 'text')} under two or more labels."


def about_small_classes(audit: Audit) -> str:
    if not audit.small_classes:
        return f"Every label has at least {SMALL_CLASS} rows."
    sizes = ", ".join(f'"{label}" has {rows}' for label, rows in audit.small_classes.items())
    return (
        f"A label needs at least {SMALL_CLASS} rows to be learned, and {sizes}. "
        "Add rows, merge labels, or mend a misspelt one."
    )


def lines(audit: Audit, rows: Sequence[Row], top: int) -> list[str]:
    """The whole audit for a terminal, with the first `top` of each list."""

    def table(header: list[str], cells: list[list[str]]) -> list[str]:
        return first_rows(header, cells[:top], len(cells))

    def stamped(phrases: Sequence[Phrase]) -> list[str]:
        pairs = ((f'  "{shortened(p.phrase, 200)}"', f"  {phrase_in_words(p)}") for p in phrases)
        return [line for pair in pairs for line in ("", *pair)]

    places, texts = [row.place for row in rows], [row.text for row in rows]
    found = [f"Labels. {about_suspects(audit)}"]
    suspects = [
        [
            places[each.row],
            f"{each.label} ({percent(each.probability)})",
            f"{each.suggested} ({percent(each.suggested_probability)})",
            texts[each.row],
        ]
        for each in audit.suspects
    ]
    found += table(["WHERE", "LABEL", "SUGGESTED", "TEXT"], suspects)
    if suspects:
        found += ["", "A percentage is how far the other rows back that label. -o saves them all."]
    found += ["", f"Phrases. {about_phrases(audit)}", *stamped(audit.phrases)]
    if audit.phrases and audit.unconfirmed_phrases:
        found += ["", about_unconfirmed(audit)]
    found += stamped(audit.unconfirmed_phrases)
    if not audit.checkpoint:
        found += ["", "Name a checkpoint with -c to see which phrases it leans on."]
    if audit.ordinary_phrases:
        found += ["", ABOUT_ORDINARY]
        leaned = [
            [p.phrase, p.label, f"{len(p.rows):,}", f"{p.flips:,}"] for p in audit.ordinary_phrases
        ]
        found += table(["PHRASE", "LABEL", "ROWS", "VERDICTS CHANGED WITHOUT IT"], leaned)
    found += ["", f"Duplicates. {about_conflicts(audit)}"]
    conflicts = [
        [", ".join(places[row] for row in c.rows), ", ".join(c.labels), texts[c.rows[0]]]
        for c in audit.conflicts
    ]
    found += table(["WHERE", "LABELS", "TEXT"], conflicts)
    return [*found, "", f"Small labels. {about_small_classes(audit)}"]
