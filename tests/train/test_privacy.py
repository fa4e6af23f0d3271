"""A checkpoint gets shared, so it must not hold what is private in the texts."""

import csv
from dataclasses import replace

import pytest

from han.train import run
from tests.train.jobs import changed

SECRETS = "Password xK9vplume, number 078-05-1120, call 555-0147, greta.wagner@quillwerk.de"
SIGNATURE = "Ask 555-0192, or MARTA.ZELLWEG@NORDPOST.PL, or see tobiasgrunwick.fr/privat"


@pytest.mark.parametrize("min_count", [1, 2])
def test_private_words_stay_out_of_the_whole_file(job, tmp_path, min_count):
    rows = [(f"The zorbulator broke on day {day}. {SIGNATURE}", day % 2) for day in range(30)]
    rows += [(f"It is fine, and so is the soup. {SECRETS}", 1)] * 12
    rows += [(f"Twice: flimzo flimzo {word}", 0) for word in ("one", "two", "three", "four")]
    with (tmp_path / "tickets.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *rows])
    job = changed(replace(job, file=tmp_path / "tickets.csv"), epochs=1, min_count=min_count)
    trained = run.train(job)
    saved = job.output.read_bytes().lower()
    private = (
        "xk9vplume 078-05 555-01 greta wagner quillwerk marta zellweg nordpost grunwick flimzo"
    )
    assert [word for word in private.split() if word.encode() in saved] == []
    assert {"zorbulator", "soup", "password"} <= set(trained.checkpoint.vocabulary)
    assert 'on no public list: "zorbulator"' in trained.notes[-1]
