"""The shape of a network, and the tensors that it implies."""

from dataclasses import dataclass

POOLINGS = ("attention", "mean", "max")


@dataclass(frozen=True)
class Sizes:
    vocabulary: int
    embedding: int
    word_hidden: int  # GRU units a direction
    sentence_hidden: int
    attention: int
    classes: int

    def shapes(self, pooling: str) -> dict[str, tuple[int, ...]]:
        """Every tensor of a checkpoint, by its stock PyTorch name."""
        shapes: dict[str, tuple[int, ...]] = {
            "embedding.weight": (self.vocabulary, self.embedding),
            "output.weight": (self.classes, 2 * self.sentence_hidden),
            "output.bias": (self.classes,),
        }
        for level, inputs, hidden in (
            ("word", self.embedding, self.word_hidden),
            ("sentence", 2 * self.word_hidden, self.sentence_hidden),
        ):
            for suffix in ("l0", "l0_reverse"):
                shapes[f"{level}.gru.weight_ih_{suffix}"] = (3 * hidden, inputs)
                shapes[f"{level}.gru.weight_hh_{suffix}"] = (3 * hidden, hidden)
                shapes[f"{level}.gru.bias_ih_{suffix}"] = (3 * hidden,)
                shapes[f"{level}.gru.bias_hh_{suffix}"] = (3 * hidden,)
            if pooling == "attention":
                shapes[f"{level}.projection.weight"] = (self.attention, 2 * hidden)
                shapes[f"{level}.projection.bias"] = (self.attention,)
                shapes[f"{level}.context"] = (self.attention,)
        return shapes
