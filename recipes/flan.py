"""The teacher, FLAN-T5 large, in 8 bits. It appends its verdicts, so a run can stop and go on.

    python -m recipes.flan FOLDER SENTENCES.parquet OUT.jsonl COUNT

FOLDER keeps the converted model. Each line has a `text`, and its `logit` for positive. On 64 short
sentences of the SemEval validation file, 8 bits and 32 gave every one the same side, and their
logits correlated by 0.998. 8 bits read twice as many a second.
"""

import json
import sys
from pathlib import Path

import ctranslate2
import numpy as np
import pandas as pd
from tokenizers import Tokenizer

TEACHER = "google/flan-t5-large"
PROMPT = "Review: {}\nIs this review positive or negative?"
_CHUNK = 384  # texts that are sorted by length together, and then saved


class Teacher:
    def __init__(self, folder: Path, precision: str = "int8") -> None:
        if not folder.exists():
            ctranslate2.converters.TransformersConverter(TEACHER).convert(str(folder))
        self._model = ctranslate2.Translator(str(folder), compute_type=precision)
        self._tokenizer = Tokenizer.from_pretrained(TEACHER)
        self._answers = [self._tokenizer.encode(word).ids[0] for word in ("negative", "positive")]

    def logits(self, texts: list[str]) -> list[float]:
        """The log odds of "positive" against "negative", as the first word of the answer."""
        prompts = [self._tokenizer.encode(PROMPT.format(text)).tokens for text in texts]
        results = self._model.translate_batch(
            prompts, max_batch_size=32, beam_size=1, max_decoding_length=1, return_logits_vocab=True
        )
        both = np.array([np.array(each.logits[0][0])[self._answers] for each in results])
        return (both[:, 1] - both[:, 0]).tolist()


def taught_odds(taught: pd.DataFrame) -> pd.Series:
    """The teacher knows no neutral, and leans to praise on a bare fact. The stars break ties."""
    return taught.logit - 0.5 + 0.6 * taught.side


def main(folder: Path, source: Path, output: Path, count: int) -> None:
    teacher = Teacher(folder)
    done = set(pd.read_json(output, lines=True, dtype=False).text) if output.exists() else set()
    texts = [text for text in pd.read_parquet(source).text[:count] if text not in done]
    for start in range(0, len(texts), _CHUNK):
        chunk = texts[start : start + _CHUNK]
        rows = zip(chunk, teacher.logits(chunk), strict=True)
        with output.open("a") as file:
            file.writelines(json.dumps({"text": text, "logit": x}) + "\n" for text, x in rows)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:4]), int(sys.argv[4]))
