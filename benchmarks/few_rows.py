"""`han train` with no options against tuned TF-IDF, on separate samples of a training file.

    python -m benchmarks.few_rows TRAIN TEST [--rows 400] [--samples 3]

TF-IDF learns from the whole sample. `han train` holds a tenth of it out, as it always does.
"""

import argparse
import io
import json
import time
from contextlib import redirect_stderr
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import han
from benchmarks.tfidf import read
from han.text import Tokenizer
from han.train.baseline import tfidf_predictions
from han.train.job import Job
from han.train.machine import tune_process
from han.train.run import train
from han.train.tokenized import Tokenized


def trained_on(rows: list[tuple[str, str]]) -> "han.Classifier":
    with TemporaryDirectory() as folder, redirect_stderr(io.StringIO()):
        job = Job(Path(folder, "sample.jsonl"), Path(folder, "out.safetensors"))
        job.file.write_text("\n".join(json.dumps({"text": x, "label": y}) for x, y in rows))
        train(job)
        return han.load(job.output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train")
    parser.add_argument("test")
    parser.add_argument("--rows", type=int, default=400)
    parser.add_argument("--samples", type=int, default=3)
    options = parser.parse_args()
    tune_process()
    every, (texts, truth) = list(zip(*read(options.train), strict=True)), read(options.test)
    test, scores = Tokenized.of(zip(texts, truth, strict=True), Tokenizer()), []
    for first in range(0, min(len(every), options.rows * options.samples), options.rows):
        rows, started = every[first : first + options.rows], time.process_time()
        model = trained_on(rows)
        seconds = time.process_time() - started
        sample = Tokenized.of(rows, Tokenizer())
        names, classes = np.unique(sample.labels, return_inverse=True)
        verdicts = np.array(model.predict(texts)), names[tfidf_predictions(sample, classes, test)]
        scores.append([100 * np.mean(each == truth) for each in verdicts])
        print("han {:.1f}, TF-IDF {:.1f}; {:.0f} CPU seconds".format(*scores[-1], seconds))
    ours, theirs = np.mean(scores, axis=0)
    print(f"Mean: han {ours:.1f}, TF-IDF {theirs:.1f}, lead {ours - theirs:+.1f}")


if __name__ == "__main__":
    main()
