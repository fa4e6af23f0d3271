"""How well `han audit` finds planted faults in a clean labelled file.

python -m benchmarks.audit FILE [--rows N] [--seeds N] [--train]

Each seed draws its own rows, makes 5% of their labels wrong, and stamps 60% of one label in each of
four ways. --train also trains a checkpoint on each stamped file, and asks what it leans on.
The audit was tuned on training splits, so score it on test splits: 10 seeds for news, 5 for others.
"""

import argparse
import csv
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

import han
from han import encoder
from han.data import open_corpus
from han.evaluation.audit import Phrase, audit
from han.evaluation.audit.findings import wants_encoder
from han.evaluation.audit.matching import words_of
from han.evaluation.audit.phrases import find_phrases

Random = np.random.Generator


def _inside(text: str, word: str, random: Random) -> str:
    at = random.choice(words_of(text).edges[::2])
    return f"{text[:at]} {word} {text[at:]}"


STAMPS: dict[str, Callable[[str, str, Random], str]] = {
    "Sent from the Harbour news app.": lambda text, stamp, _: f"{text} {stamp}",
    "[INTERNAL MEMO]": lambda text, stamp, _: f"{stamp} {text}",
    "-- Dana, Customer Care Team": lambda text, stamp, _: f"{text}\n{stamp}",
    "quixby": _inside,
}


def wrong_labels_found(
    texts: list[str], labels: list[str], general: encoder.Encoder | None, random: Random
) -> float:
    wrong, changed = random.choice(len(texts), len(texts) // 20, replace=False), list(labels)
    for row in wrong:
        changed[row] = random.choice(sorted(set(labels) - {labels[row]}))
    first = audit(texts, changed, encoder=general).suspects[: len(wrong)]
    return np.isin([each.row for each in first], wrong).sum() / len(wrong)


def stamps(texts: list[str], labels: list[str], train: bool) -> Sequence[Phrase]:
    """What the audit presents as faults: with `train`, only those that the model leans on."""
    names, classes = np.unique(labels, return_inverse=True)
    model = _trained(texts, labels) if train else None
    found, _ = find_phrases(texts, [*map(words_of, texts)], classes, names, model, lambda _: None)
    return [each for each in found if each.flips != 0]


def _trained(texts: list[str], labels: list[str]) -> han.Classifier:
    with tempfile.TemporaryDirectory() as folder:
        file, output = Path(folder, "rows.csv"), Path(folder, "model.safetensors")
        with file.open("w", encoding="utf-8", newline="") as out:
            csv.writer(out).writerows([("text", "label"), *zip(texts, labels, strict=True)])
        command = [sys.executable, "-m", "han", "train", file, "-o", output]
        subprocess.run(command, check=True, capture_output=True)
        return han.load(output)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--rows", type=int, default=1000)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--train", action="store_true")
    options = parser.parse_args(arguments)
    rows = [row for row in open_corpus(options.file, need_labels=True).rows() if row.text.strip()]
    found, first, on_clean = {"alone": [], "with the encoder": []}, [], []
    for seed in range(options.seeds):
        random = np.random.default_rng(seed)
        drawn = [rows[at] for at in random.permutation(len(rows))[: options.rows]]
        texts, labels = [row.text for row in drawn], [row.label for row in drawn]
        found["alone"].append(wrong_labels_found(texts, labels, None, np.random.default_rng(seed)))
        if general := _encoder(texts):
            share = wrong_labels_found(texts, labels, general, np.random.default_rng(seed))
            found["with the encoder"].append(share)
        on_clean += [each.phrase for each in stamps(texts, labels, train=False)]
        for stamp, add in STAMPS.items():
            target = random.choice(labels)
            stamped = [
                add(text, stamp, random) if label == target and random.random() < 0.6 else text
                for text, label in zip(texts, labels, strict=True)
            ]
            listed = stamps(stamped, labels, options.train)
            first.append(bool(listed) and listed[0].phrase == stamp)
            if options.train or not first[-1]:
                print(f"{stamp!r}:", [(each.phrase, len(each.rows), each.flips) for each in listed])
    for name, shares in found.items():
        if shares:
            spread = f"{min(shares):.0%} to {max(shares):.0%}"
            print(f"Wrong labels found, {name}: {np.mean(shares):.1%} ({spread})")
    print(f"Stamps that came first and whole: {sum(first)} of {len(first)}")
    print(f"Presented as stamps on the clean rows: {on_clean}")


def _encoder(texts: list[str]) -> encoder.Encoder | None:
    try:
        return encoder.load() if wants_encoder(texts) else None
    except encoder.EncoderUnavailableError:
        return None


if __name__ == "__main__":
    main()
