from dataclasses import replace

import pytest

from han.train import learner, loop, run

TINY_OPTIONS = {"epochs": 4, "embedding": 8, "word_hidden": 4, "sentence_hidden": 3, "attention": 5}


def train(job):
    return run.train(job).checkpoint


def kill_at(monkeypatch, job, last_step):
    learn = learner.Learner.learn

    def dying(self, step, *rest):
        if step == last_step:
            raise KeyboardInterrupt
        return learn(self, step, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(learner.Learner, "learn", dying)
        patch.setattr(loop, "SAVE_SECONDS", 0)
        with pytest.raises(KeyboardInterrupt):
            train(job)


def changed(job, **options):
    return replace(job, options=job.options | options)
