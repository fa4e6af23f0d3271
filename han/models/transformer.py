"""A Hugging Face text classifier, as a model. Only safetensors are read, and no code is fetched.

Shapes: B texts, L tokens, E embedding dimensions.
"""

import hashlib
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
import torch
from torch import Tensor

from han.errors import HanError, ModelError
from han.models import autograd
from han.models.arrays import Attribution, Floats, Integers
from han.models.asker import checked
from han.models.passage import Passage
from han.models.protocol import Embedded, Reading
from han.network.documents import bounded_runs
from han.progress import give_way

BATCH_SIZE = 8
_LONGEST = 2_048  # tokens. Attention's memory grows with their square.
_TOKENS_AT_ONCE = 600
_CHARACTERS_AT_ONCE = 1_200  # so that no layer runs for long without giving way
_CHARACTERS_TOGETHER = 600


class Transformer:
    attention_method = "attention rollout"

    def __init__(self, name: str, place: str) -> None:
        self.name, self._lock = name, Lock()  # a tokenizer's settings change with each call
        self.tokenizer, self.network = _pretrained(place)
        config = self.network.config
        self.labels = tuple(str(config.id2label[at]) for at in range(config.num_labels))
        positions = getattr(config, "max_position_embeddings", 0)
        # RoBERTa keeps two positions for itself, which matters where its tokenizer has no limit.
        if (most := self.tokenizer.model_max_length) > positions > 0:
            most = positions - 2 * ("roberta" in config.model_type or "camem" in config.model_type)
        self.most_tokens = min(most, _LONGEST)
        digest = hashlib.sha256(repr((self.labels, self.most_tokens)).encode())
        for weights in self.network.parameters():
            digest.update(weights.contiguous().numpy())
        self.fingerprint = digest.hexdigest()
        self.has_attention = self._attends()
        for layer in self.network.modules():
            layer.register_forward_pre_hook(give_way)

    def predict_proba(self, texts: Sequence[str]) -> Floats:
        runs = bounded_runs([len(text) for text in texts], _CHARACTERS_AT_ONCE)
        logits = [self._run(self._tokens(texts[run])[0]).logits for run in runs]
        return self._probabilities(torch.cat(logits))

    def window(self, text: str) -> int | None:
        with self._lock:
            spans = self.tokenizer(
                _whole(text), add_special_tokens=False, return_offsets_mapping=True, verbose=False
            )["offset_mapping"]
        room = self.most_tokens - self.tokenizer.num_special_tokens_to_add()
        return int(spans[room - 1][1]) if len(spans) > room else None

    def readings(self, passages: Sequence[Passage]) -> list[Reading]:
        """Short texts are read together. For long ones, padding would cost more than that saves."""
        texts, found = [passage.wording() for passage in passages], dict[int, Reading]()
        order = sorted(range(len(texts)), key=lambda at: len(texts[at]))
        for run in bounded_runs([len(texts[at]) for at in order], _CHARACTERS_TOGETHER):
            inputs, _ = self._tokens([texts[at] for at in order[run]])
            output = self._run(inputs, output_attentions=self.has_attention)
            layers = output.attentions if self.has_attention else ()
            probabilities = self._probabilities(output.logits)
            for row, at in enumerate(order[run]):
                attention = [layer[row] for layer in layers]
                found[at] = self._reading(passages[at], probabilities[row], attention)
        return [found[at] for at in range(len(texts))]

    def embed(self, passage: Passage) -> Embedded:
        inputs, words = self._words(passage)
        every = self.network.get_input_embeddings()(inputs.pop("input_ids"))  # (1, L, E)
        own = np.flatnonzero(words >= 0)  # [CLS] and its like stay as they are
        if not len(own):
            raise HanError(f"{self.name} has no token for any of this text, so no gradients.")

        def logits(vectors: Tensor) -> Tensor:
            whole = every.repeat(len(vectors), 1, 1)
            whole[:, own] = vectors
            others = {name: each.repeat(len(vectors), 1) for name, each in inputs.items()}
            found: Tensor = self._run(others, inputs_embeds=whole).logits
            return found

        at_once = max(1, _TOKENS_AT_ONCE // len(words))
        return Embedded(
            every[0, own].numpy(), words[own], partial(autograd.forward, logits), at_once
        )

    def _reading(self, passage: Passage, p: Floats, layers: list[Tensor]) -> Reading:
        """Each layer's attention is (heads, L, L), with any padding at the end."""
        inputs, words = self._words(passage)
        own, length = words >= 0, len(words)
        unknown = inputs["input_ids"].numpy()[0, own] == self.tokenizer.unk_token_id
        readable = bool(2 * unknown.sum() < own.sum())
        if not layers:
            return Reading(p, readable=readable)
        # Rollout (Abnar and Zuidema, 2020) follows the classified token's attention down through
        # the layers. Each passes on half by its heads' mean, and half by the residual connection.
        flow = torch.zeros(length)
        flow[0 if layers[0][:, 0, 1:].any() else -1] = 1  # the last, in a decoder
        for layer in reversed(layers):
            flow = (flow + flow @ layer[:, :length, :length].mean(dim=0)) / 2
        weights = np.bincount(words[own], flow.numpy()[own], len(passage.spans)) + 1e-12
        attention = Attribution.of_words(weights / weights.sum(), passage.lengths.cumsum())
        return Reading(p, attention, readable=readable)

    def _attends(self) -> bool:
        """Whether each layer's attention is a plain square, which a sparse model's is not."""
        inputs, _ = self._tokens(["A short text."])
        layers = getattr(self._run(inputs, output_attentions=True), "attentions", None)
        square = (inputs["input_ids"].shape[1],) * 2
        return bool(layers) and all(layer.shape[2:] == square for layer in layers or ())

    def _words(self, passage: Passage) -> tuple[dict[str, Tensor], Integers]:
        """The network's inputs, and each token's word, or -1 where it stands for no text."""
        pieces = passage.pieces()
        inputs, (spans,) = self._tokens([passage.wording()])
        words = np.cumsum([len(piece) for piece in pieces]).searchsorted(spans[:, 1])
        return inputs, np.where(spans[:, 1] > spans[:, 0], words.clip(max=len(pieces) - 1), -1)

    def _tokens(self, texts: Sequence[str]) -> tuple[dict[str, Tensor], Integers]:
        settings = {"padding": True, "truncation": True, "max_length": self.most_tokens}
        with self._lock:
            found = self.tokenizer([*map(_whole, texts)], return_offsets_mapping=True, **settings)
        spans = np.array(found.pop("offset_mapping")).reshape(len(texts), -1, 2)
        return {name: torch.tensor(rows, dtype=torch.long) for name, rows in found.items()}, spans

    def _run(self, inputs: dict[str, Tensor], **more: Any) -> Any:
        try:
            return self.network(**inputs, **more)
        except (RuntimeError, ValueError, IndexError, TypeError) as error:
            raise ModelError(f"{self.name} raised {type(error).__name__}: {error}") from error

    def _probabilities(self, logits: Tensor) -> Floats:
        return checked(self, logits.double().softmax(dim=1), len(logits))


def _whole(text: str) -> str:
    """A tokenizer refuses half an emoji, which a cut text can end in."""
    return text.encode(errors="replace").decode()


def _pretrained(place: str) -> tuple[Any, Any]:
    """The tokenizer and the network in a folder, or under a name on the Hub."""
    try:
        import transformers
    except ImportError as error:
        raise HanError(f'hf:{place} needs an extra: pip install "han[transformers]"') from error

    local = Path(place).is_dir()
    if not local and (Path(place).is_absolute() or place.startswith(".")):
        raise HanError(f"There is no folder {place}. Give one that save_pretrained wrote.")
    settings: dict[str, Any] = {"trust_remote_code": False, "local_files_only": local}
    try:
        config = transformers.AutoConfig.from_pretrained(place, **settings)
        if cause := _unfit(config):
            raise HanError(f"hf:{place} {cause}. Choose a text classifier with one label a text.")
        tokenizer = transformers.AutoTokenizer.from_pretrained(place, **settings)
        network, loaded = transformers.AutoModelForSequenceClassification.from_pretrained(
            place,
            use_safetensors=True,
            dtype=torch.float32,
            attn_implementation="eager",  # the one that gives its weights
            output_loading_info=True,
            **settings,
        )
    except HanError:
        raise
    except Exception as error:  # it has no one class for a file or a download that fails
        advice = "" if local else "Check the name and the network, or give a folder that holds it. "
        raise ModelError(
            f"Can't load hf:{place}. {advice}It must have safetensors, and no code of its own. "
            f"transformers says: {' '.join(str(error).split()):.300}"
        ) from error
    if loaded["missing_keys"]:  # it would fill them at random
        raise HanError(f"hf:{place} is not a trained classifier: it lacks some of the weights.")
    if not tokenizer.is_fast or len(tokenizer) <= len(tokenizer.all_special_ids):
        raise HanError(f"hf:{place} has no tokenizer that gives offsets. Save one beside it.")
    if tokenizer.pad_token is None or network.config.pad_token_id is None:
        tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
        network.config.pad_token_id = tokenizer.pad_token_id
    tokenizer.padding_side = tokenizer.truncation_side = "right"
    return tokenizer, network.eval().requires_grad_(False)


def _unfit(config: Any) -> str | None:
    kinds = config.architectures or []
    if kinds and not any(kind.endswith("ForSequenceClassification") for kind in kinds):
        return f"is not a classifier, but a {kinds[0]}"
    if config.num_labels < 2 or config.problem_type == "regression":
        return "gives a score, and no labels"
    return "gives several labels at once" if "multi" in (config.problem_type or "") else None
