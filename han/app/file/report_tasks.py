"""The report of an upload, as two tasks: only the first runs the model over the file."""

from collections.abc import Iterator, Sequence

from han.app.file.reviews import Reviews
from han.app.file.upload import Upload
from han.app.tasks import Task
from han.classifier import Classifier
from han.corpus import Row
from han.progress import Progress
from han.report.contents import Report, compile_report
from han.themes.clauses import read_clauses
from han.themes.findings import Findings, find_themes


def finding(upload: Upload, reviews: Reviews, model: Classifier) -> Task[Findings]:
    def work(progress: Progress) -> Findings:
        def batches() -> Iterator[list[Row]]:
            done = 0
            for rows in reviews.batches():
                yield rows
                done += len(rows)
                progress(done / len(reviews))

        return find_themes(read_clauses(model, batches()), lambda: progress(1))

    return upload.task(("themes", model.name, model.hash), "Finding themes", work, by_text=True)


def compiling(
    upload: Upload, reviews: Reviews, findings: Findings, by: Sequence[str]
) -> Task[Report]:
    def work(progress: Progress) -> Report:
        def rows() -> Iterator[Row]:
            for at, row in enumerate(reviews.corpus.rows()):
                progress(at / len(reviews))
                yield row

        return compile_report(reviews.corpus, rows(), findings, by)

    return upload.task(("report", findings, tuple(by)), "Writing the report", work)
