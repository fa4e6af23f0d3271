"""The training loop: learn, validate, keep the best, and save enough to resume."""

import math
import sys
import time
from collections.abc import Callable
from enum import Enum, auto

from torch import Tensor
from tqdm import tqdm

from han.errors import HanError
from han.network.documents import Documents, Integers
from han.train.batches import Batches
from han.train.learner import Learner
from han.train.sources import say
from han.train.state import History, StateFile

SAVE_SECONDS = 120
PATIENCE = 3  # validations without a better model, before a run stops early
_SAVING_SHARE = 0.05  # of the run's time, at most
_VALIDATE_REVIEWS = 250_000
_FEWEST_STEPS = 100  # a new model can take this long to start moving

# Takes the weights and the run so far; gives "loss" and "accuracy" on the validation set.
Validate = Callable[[dict[str, Tensor], History], dict[str, float]]


class Ending(Enum):
    """When a run ends, and which of its validated models it keeps."""

    EARLY = auto()  # once the loss stops falling, with the best
    BEST = auto()  # after every epoch, with the best
    LAST = auto()  # after every epoch, with the last

    def kept(self, curve: list[dict[str, float]]) -> dict[str, float]:
        """The best is the first with the lowest loss. Accuracy is too noisy to choose by."""
        if self is Ending.LAST:
            return curve[-1]
        return min(curve, key=lambda point: round(point["loss"], 4))


def train_to_end(
    learner: Learner,
    data: tuple[Documents, Integers],
    batches: Batches,
    validate: Validate,
    state: StateFile,
    history: History,
    ending: Ending,
    after_step: Callable[[History], bool],
) -> None:
    """Afterwards `learner.best` holds the weights to keep. `after_step` says whether to stop."""
    machine, steps, curve = learner.machine, learner.steps, history.curve
    every = min(
        batches.per_epoch, math.ceil(steps / 4), math.ceil(_VALIDATE_REVIEWS / len(batches[0]))
    )

    def stalled() -> bool:
        stale = len(curve) - 1 - curve.index(ending.kept(curve)) if curve else 0
        return ending is Ending.EARLY and stale >= PATIENCE and history.step >= _FEWEST_STEPS

    saved, pause, stopped = time.monotonic(), 0.0, False
    with tqdm(
        desc="Training",
        total=steps,
        initial=history.step,
        unit="step",
        disable=not machine.is_main,
        mininterval=0.2 if sys.stderr.isatty() else 30,
    ) as bar:
        while history.step < steps and not stopped and not stalled():
            rows = batches[history.step]
            loss = learner.learn(history.step, *data, rows)
            if not math.isfinite(loss):
                raise HanError("Training diverged: the loss is not a number. Try a lower --rate.")
            history.recent_loss += loss
            history.step += 1
            history.reviews += len(rows)
            bar.update()
            stopped = after_step(history)
            validating = history.step % every == 0 or history.step == steps or stopped
            if validating:
                _validate(learner, validate, history, ending)
            now = time.monotonic()
            if machine.is_main and now - saved >= (pause if validating else SAVE_SECONDS):
                state.save(history, learner.state())
                saved = time.monotonic()
                pause = min((saved - now) / _SAVING_SHARE, SAVE_SECONDS)


def _validate(learner: Learner, validate: Validate, history: History, ending: Ending) -> None:
    weights, curve = learner.weights(), history.curve
    since = history.reviews - (curve[-1]["reviews"] if curve else 0)
    point = {"reviews": history.reviews, "train_loss": round(history.recent_loss / since, 5)}
    scores = validate(weights, history) if learner.machine.is_main else {}
    curve.append(point | learner.machine.broadcast(scores))
    history.recent_loss = 0.0
    if ending.kept(curve) is curve[-1]:
        learner.best = weights
    if scores:
        say(
            f"{history.reviews:,} reviews: validation accuracy {scores['accuracy']:.2%}, "
            f"loss {scores['loss']:.4f}"
        )
