"""Files, read and run as the page does it."""

from han import HanError
from han.app.file.results import Results
from han.app.file.upload import Upload
from han.app.jobs import Job


def read(upload):
    while isinstance(found := upload.read(), Job):
        pass
    if isinstance(found, HanError):
        raise found
    return found


def ran(content, model, name="a.csv", **options):
    upload = Upload(name, content.encode() if isinstance(content, str) else content)
    upload.choose(**options)
    return run_of(upload, model)


def run_of(upload, model):
    with upload.needs():
        reviews = read(upload)
        return Results(reviews, upload.predicting(reviews, model).result(), upload.label_map(model))
