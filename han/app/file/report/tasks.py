"""The report of an upload, as three tasks. Only the first is slow, and no control repeats it."""

from collections.abc import Iterator

from han.app.file.results import Results
from han.app.file.upload import Upload
from han.app.jobs import Job
from han.data import Row
from han.progress import Progress
from han.report.columns import Columns, read_columns
from han.report.contents import Report, Request, compile_report
from han.report.themes.analysis import Analysis, analyse
from han.report.themes.clauses import read_clauses

_READING = 0.3  # the checkpoint's share of the work; the encoder has the rest


def analysing(upload: Upload, run: Results) -> Job[Analysis]:
    reviews, model = run.reviews, run.model

    def work(progress: Progress) -> Analysis:
        def rows() -> Iterator[Row]:
            done = 0
            for batch in reviews.batches():
                yield from batch
                done += len(batch)
                progress(_READING * done / len(reviews))

        clauses = read_clauses(model, rows())
        return analyse(clauses, progress=lambda at: progress(_READING + (1 - _READING) * at))

    return upload.task(("themes", model.name, model.hash), "Finding themes", work, by_text=True)


def reading(upload: Upload, run: Results, asked: tuple[str, ...] = ()) -> Job[Columns]:
    corpus, count = run.corpus, len(run.reviews)

    def work(progress: Progress) -> Columns:
        def rows() -> Iterator[Row]:
            for at, row in enumerate(corpus.rows()):
                progress(at / count)
                yield row

        return read_columns(corpus, rows(), asked)

    return upload.task(("columns", corpus.options, asked), "Reading the other columns", work)


def compiling(
    upload: Upload, analysis: Analysis, columns: Columns, request: Request
) -> Job[Report]:
    return upload.task(
        ("report", analysis, columns, request),
        "Writing the report",
        lambda _: compile_report(analysis, columns, request),
    )
