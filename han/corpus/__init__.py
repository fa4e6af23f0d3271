"""Users' files -> texts and labels. One reader serves the page and every command."""

from han.corpus.formats import SUFFIXES, open_table, read_table, read_text
from han.corpus.notes import ColumnError, Note, OptionError
from han.corpus.reviews import Corpus, ReadOptions, open_corpus
from han.corpus.rows import Problem, Reason, Row, Skipped
from han.corpus.source import ENCODINGS, Source
from han.corpus.table import Table

__all__ = ["ENCODINGS", "SUFFIXES", "ColumnError", "Corpus", "Note", "OptionError", "Problem"]
__all__ += ["ReadOptions", "Reason", "Row", "Skipped", "Source", "Table"]
__all__ += ["open_corpus", "open_table", "read_table", "read_text"]
