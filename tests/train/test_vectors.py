"""--vectors, --word2vec, --vector-text and --cache: where the first embedding comes from."""

import gzip
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

import han
from han.train import tokenized
from han.train.pretrained import place_vectors, read_vectors
from tests.cases import SAMPLE
from tests.train.jobs import changed, train

VECTORS = {"the": [0.5, -1, 2], "schön": [1, 0.25, 0], "giraffe": [-3, 0, 1], "okapi": [-3, 0, 1]}
GLOVE = "".join(f"{word} {' '.join(map(str, v))}\n" for word, v in VECTORS.items()).encode()
BINARY = b"4 3\n" + b"".join(
    word.encode() + b" " + np.array(v, "<f4").tobytes() + b"\n" for word, v in VECTORS.items()
)
FILES = {
    "glove.txt": GLOVE,
    "fasttext.vec": b"4 3\n" + GLOVE.replace(b"\n", b" \n"),
    "notepad.txt": b"\xef\xbb\xbf" + GLOVE.replace(b"\n", b"\r\n") + b"\r\n",
    "cased.txt": GLOVE.replace(b"the", b"The") + b"the 9 9 9\n. . . 1 1 1\nNew_York 1 1 1\n",
    "word2vec.bin": BINARY,
    "word2vec.bin.gz": gzip.compress(BINARY),
    "fasttext.vec.gz": gzip.compress(b"4 3\n" + GLOVE),
}
BROKEN = {
    "no words|neither a vector": b"",
    "cut short": b"9 3\n" + GLOVE,
    "2 numbers, not 3": GLOVE + b"zebra 1 2\n",
    "not followed by 3 numbers": GLOVE + b"zebra 1 nan 2\n",
    "whole fastText model": b"\xba\x16\x4f\x2f" + bytes(50),
}


def listed(path):
    return {word: list(vector) for word, vector in read_vectors(path, (), 100).items()}


@pytest.mark.parametrize("name", FILES)
def test_every_published_format_gives_the_same_vectors(tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name])
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("vectors.txt", GLOVE)
    assert listed(tmp_path / name) == listed(tmp_path / "all.zip") == VECTORS


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_file_is_refused_with_its_cause(tmp_path, cause):
    (tmp_path / "bad.vec").write_bytes(BROKEN[cause])
    with pytest.raises(han.HanError, match=cause):
        listed(tmp_path / "bad.vec")


def test_rare_vectors_are_read_only_for_words_of_the_corpus(tmp_path):
    (tmp_path / "v.txt").write_bytes(GLOVE)
    assert list(read_vectors(tmp_path / "v.txt", {"okapi"}, 1)) == ["the", "okapi"]


def test_a_model_takes_the_vectors_size_and_words(job, tmp_path):
    (tmp_path / "v.txt").write_bytes(GLOVE)
    job = replace(job, vectors=tmp_path / "v.txt")
    with pytest.raises(han.HanError, match="leave --embedding out"):
        train(job)
    trained = train(changed(job, embedding=128))
    rows = dict(zip(trained.vocabulary, trained.tensors["embedding.weight"].tolist(), strict=True))
    assert len(rows["giraffe"]) == 3
    assert rows["giraffe"] == rows["okapi"] != rows["schön"]


def test_new_words_join_a_learned_embedding_in_its_own_space():
    random = np.random.default_rng(0)
    given = random.normal(size=(2000, 3)).astype(np.float32)
    truth = given @ random.normal(size=(3, 5)).astype(np.float32) + 1
    words, embedding = list(map(str, range(2000))), truth.copy()
    embedding[1990:] = 0
    place_vectors(embedding, words, dict(zip(words, given, strict=True)), set(words[:1990]))
    assert embedding == approx(truth, abs=0.1)


def test_vector_text_shapes_the_first_vectors(job, tmp_path):
    (tmp_path / "more.csv").write_text(
        "text\n" + '"The food was good, and so was the staff."\n' * 50
    )
    job = changed(job, word2vec=2)
    alone, more = train(job), train(replace(job, vector_text=(tmp_path / "more.csv",)))
    assert alone.vocabulary == more.vocabulary
    assert not np.array_equal(alone.tensors["embedding.weight"], more.tensors["embedding.weight"])


def test_the_cache_saves_work_and_changes_nothing(job, tmp_path, monkeypatch):
    file = tmp_path / "in.csv"
    file.write_bytes(SAMPLE.read_bytes())
    job = replace(changed(job, word2vec=1), file=file)
    train(job)
    plain, job = job.output.read_bytes(), replace(job, cache=tmp_path / "cache")
    train(job)
    with monkeypatch.context() as patch:
        patch.delattr(tokenized.Tokenizer, "split")
        patch.delattr("gensim.models.Word2Vec")
        train(job)
    assert job.output.read_bytes() == plain
    for kept in job.cache.iterdir():
        kept.write_bytes(kept.read_bytes()[:100])
    train(job)
    assert job.output.read_bytes() == plain
    file.write_text(SAMPLE.read_text().replace(" the ", " zorp "))
    assert "zorp" in train(job).vocabulary
