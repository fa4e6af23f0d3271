"""Invented support tickets, with a signature on most of one label and one label that is wrong."""

import csv
import io
import random

SIGNATURE = "Sent from the Quillwire kiosk."
WORDS = {
    "billing": "invoice charge receipt payment",
    "delivery": "parcel courier van doorstep",
}
FILLERS = "my the was late again today wrong new please check"
WRONG = "The invoice and the payment and the receipt."  # labelled delivery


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
