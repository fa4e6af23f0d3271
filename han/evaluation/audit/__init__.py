"""What is wrong with a labelled file: its labels, its giveaway phrases, its duplicates."""

from han.evaluation.audit.findings import SMALL_CLASS, Audit, Conflict, audit
from han.evaluation.audit.matching import spans, strike
from han.evaluation.audit.phrases import Phrase
from han.evaluation.audit.suspects import Suspect

__all__ = ["SMALL_CLASS", "Audit", "Conflict", "Phrase", "Suspect", "audit", "spans", "strike"]
