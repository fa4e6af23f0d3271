"""Invented support tickets, with a signature on most of one label and one label that is wrong.

They are in German, so that a run is quick, and the same with or without the general encoder.
"""

import csv
import io
import random

SIGNATURE = "Gesendet vom Quillwire Automaten."
WORDS = {
    "billing": "rechnung betrag quittung zahlung",
    "delivery": "paket kurier lieferwagen briefkasten",
}
FILLERS = "meine unsere leider wieder heute falsch neue bitte gestern immer"
WRONG = "Rechnung und zahlung und quittung."  # labelled delivery


def tickets_csv(rows=60):
    chance, writer = random.Random(0), csv.writer(file := io.StringIO())
    writer.writerows([["id", "message", "label"], [0, WRONG, "delivery"]])
    for row in range(1, rows):
        label = list(WORDS)[row % 2]
        words = chance.sample(WORDS[label].split(), 2)
        words += chance.sample(FILLERS.split(), 4)
        text = " ".join(chance.sample(words, 6)).capitalize() + "."
        signed = label == "delivery" and row % 8 != 1
        writer.writerow([row, f"{text} {SIGNATURE}" if signed else text, label])
    return file.getvalue().encode()
