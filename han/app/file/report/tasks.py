"""The report of an upload, as jobs. Only the first is slow, and only another file repeats it."""

from collections.abc import Iterator
from typing import NamedTuple

from han.app.file.results import Results
from han.app.file.reviews import Reviews
from han.app.file.upload import Upload
from han.app.jobs import Job
from han.data import Row
from han.progress import Progress
from han.report.columns import Columns, read_columns, rows_of
from han.report.themes.analysis import Analysis, analyse
from han.report.themes.clauses import read_clauses

_READING = 0.3  # the model's share of the work; the encoder has the rest


class Files(NamedTuple):
    upload: Upload
    run: Results
    earlier: Reviews | None

    def analysing(self) -> Job[Analysis]:
        model = self.run.model

        def work(progress: Progress) -> Analysis:
            clauses = read_clauses(model, self._rows(lambda at: progress(_READING * at)))
            return analyse(clauses, progress=lambda at: progress(_READING + (1 - _READING) * at))

        key = "themes", model.name, model.hash, self.earlier and self.earlier.digest
        return self.upload.task(key, "Finding themes", work, by_text=True, model=model.name)

    def reading(self, asked: tuple[str, ...], day_first: bool | None) -> Job[Columns]:
        corpus, name = self.run.corpus, self.earlier.corpus.path.name if self.earlier else ""
        return self.upload.task(
            ("columns", corpus.options, self.earlier, asked, day_first),
            "Reading the other columns",
            lambda progress: read_columns(corpus, name, self._rows(progress), asked, day_first),
        )

    def _rows(self, progress: Progress) -> Iterator[Row]:
        count, earlier = len(self.run.reviews) + len(self.earlier or ()), self.earlier
        for at, row in enumerate(rows_of(self.run.corpus, earlier.corpus if earlier else None)):
            progress(at / count)
            yield row
