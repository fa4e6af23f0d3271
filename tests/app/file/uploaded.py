"""Files, read and run as the page does it."""

import io
from secrets import token_hex

from han import HanError
from han.app.file.results import Results
from han.app.file.upload import opened
from han.app.jobs import Job
from han.app.workspace import Workspace


def uploaded(name, content):
    content = content.encode() if isinstance(content, str) else content
    return opened(Workspace(token_hex(16)).add("file", name, io.BytesIO(content)))


def read(upload):
    while isinstance(found := upload.read(), Job):
        pass
    if isinstance(found, HanError):
        raise found
    return found


def ran(content, model, name="a.csv", **options):
    upload = uploaded(name, content)
    upload.choose(**options)
    return run_of(upload, model)


def run_of(upload, model):
    with upload.needs():
        reviews = read(upload)
        return Results(reviews, upload.predicting(reviews, model).result(), upload.label_map(model))
