"""The training loop: learn, validate, keep the best, and save enough to resume."""

import math
import sys
import time
from collections.abc import Callable

from torch import Tensor
from tqdm import tqdm

from han.errors import HanError
from han.model.documents import Documents, Integers
from han.training.batches import Batches
from han.training.learner import Learner
from han.training.state import History, StateFile

SAVE_SECONDS = 120
PATIENCE = 3  # validations without a better model, before a run with no --epochs stops
_VALIDATE_REVIEWS = 250_000
_FEWEST_STEPS = 100  # a new model can take this long to start moving

# Takes the weights and the run so far; gives "loss" and "accuracy" on the validation set.
Validate = Callable[[dict[str, Tensor], History], dict[str, float]]


def best_point(curve: list[dict[str, float]]) -> dict[str, float]:
    """The first validation with the lowest loss. Accuracy is too noisy to choose by."""
    return min(curve, key=lambda point: round(point["loss"], 4))


def train_to_end(
    learner: Learner,
    data: tuple[Documents, Integers],
    batches: Batches,
    validate: Validate,
    state: StateFile,
    history: History,
    stop_early: bool,
    after_step: Callable[[History], None],
) -> None:
    """Train to the end. Afterwards `learner.best` holds the best weights."""
    machine, steps, curve = learner.machine, learner.steps, history.curve
    every = min(
        batches.per_epoch, math.ceil(steps / 4), math.ceil(_VALIDATE_REVIEWS / len(batches[0]))
    )

    def finished() -> bool:
        stale = len(curve) - 1 - curve.index(best_point(curve)) if curve else 0
        stalled = stop_early and stale >= PATIENCE and history.step >= _FEWEST_STEPS
        return stalled or history.step >= steps

    saved = time.monotonic()
    with tqdm(
        desc="Training",
        total=steps,
        initial=history.step,
        unit="step",
        disable=not machine.is_main,
        mininterval=0.2 if sys.stderr.isatty() else 30,
    ) as bar:
        while not finished():
            rows = batches[history.step]
            loss = learner.learn(history.step, *data, rows)
            if not math.isfinite(loss):
                raise HanError("Training diverged: the loss is not a number. Try a lower --rate.")
            history.recent_loss += loss
            history.step += 1
            history.reviews += len(rows)
            bar.update()
            after_step(history)
            validating = history.step % every == 0 or history.step == steps
            if validating:
                point = _validate(learner, validate, history)
                if machine.is_main:
                    bar.write(
                        f"{history.reviews:,} reviews: validation accuracy "
                        f"{point['accuracy']:.2%}, loss {point['loss']:.4f}",
                        file=sys.stderr,
                    )
            if machine.is_main and (validating or time.monotonic() - saved > SAVE_SECONDS):
                state.save(history, learner.state())
                saved = time.monotonic()


def _validate(learner: Learner, validate: Validate, history: History) -> dict[str, float]:
    weights, curve = learner.weights(), history.curve
    since = history.reviews - (curve[-1]["reviews"] if curve else 0)
    point = {"reviews": history.reviews, "train_loss": round(history.recent_loss / since, 5)}
    scores = validate(weights, history) if learner.machine.is_main else {}
    curve.append(point | learner.machine.broadcast(scores))
    history.recent_loss = 0.0
    if best_point(curve) is curve[-1]:
        learner.best = weights
    return curve[-1]
