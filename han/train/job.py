"""What to train on, and where the result goes."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from han.data import ReadOptions
from han.train.recipe import Options, arguments


@dataclass(frozen=True)
class Job:
    file: Path
    output: Path
    options: Options = field(default_factory=dict)
    valid: Path | None = None
    parent: str | None = None  # the checkpoint to fine-tune
    teachers: Sequence[str] = ()
    vector_text: Sequence[Path] = ()  # more text for word2vec
    about: str = ""
    source: str = ""
    terms: str = ""
    snapshots: bool = False
    resume: bool = False
    device: str = "cpu"
    cache: Path | None = None
    mix: Sequence[Path] = ()  # more texts, each with a probability for every label
    vectors: Path | None = None  # pretrained word vectors
    encoder: str | None = None  # the general encoder's folder, or "off"
    label_names: Sequence[tuple[str, str]] = ()  # a label, and the name to show for it
    reading: ReadOptions = field(default_factory=ReadOptions)

    @property
    def state_path(self) -> Path:
        return self.output.with_name(self.output.name + ".state")

    def command(self) -> str:
        """The command that repeats this run. Cards are shared, so it leaves out the user's folders.
        It leaves out the output too, so that a run gives the same bytes under any name."""
        reading = self.reading
        options = [
            ("--valid", self.valid and _portable(self.valid)),
            *(("--text-column", name) for name in reading.text_columns),
            ("--label-column", reading.label_column),
            ("--label-map", ",".join(map("=".join, reading.label_map))),
            ("--encoding", reading.encoding),
            ("--sheet", reading.sheet),
            ("--header", None if reading.header is None else str(reading.header)),
            ("--from", self.parent and _portable(self.parent)),
            *(("--teacher", _portable(teacher)) for teacher in self.teachers),
            *(("--vector-text", _portable(path)) for path in self.vector_text),
            *(("--mix", _portable(path)) for path in self.mix),
            ("--vectors", self.vectors and _portable(self.vectors)),
            ("--encoder", self.encoder and _portable(self.encoder)),
            *(("--label-name", "=".join(pair)) for pair in self.label_names),
        ]
        given = [word for name, value in options if value for word in (name, value)]
        start = ["han", "train", _portable(self.file), "-o", "OUT.safetensors"]
        return shlex.join([*start, *given, *arguments(self.options)])


def _portable(place: str | Path) -> str:
    path = Path(place)
    return path.name if path.is_absolute() else path.as_posix()
