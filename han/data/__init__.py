"""Users' files -> texts and labels. One reader serves the page and every command."""

from han.data.formats import SUFFIXES, open_table, read_table, read_text
from han.data.notes import ColumnError, Note, OptionError, SavedThemesError
from han.data.reviews import Corpus, ReadOptions, open_corpus
from han.data.rows import Problem, Reason, Row, Skipped
from han.data.source import ENCODINGS, Source
from han.data.table import Table

__all__ = ["ENCODINGS", "SUFFIXES", "ColumnError", "Corpus", "Note", "OptionError", "Problem"]
__all__ += ["ReadOptions", "Reason", "Row", "SavedThemesError", "Skipped", "Source", "Table"]
__all__ += ["open_corpus", "open_table", "read_table", "read_text"]
