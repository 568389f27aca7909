"""What the pipeline needs of a model. Torch and both kinds of bundle provide it."""

from collections.abc import Callable, Iterable
from typing import Literal, Protocol

from granular_allennlp.pipeline.decoding import Decoder
from granular_allennlp.pipeline.pairs import Floats, Integers
from granular_allennlp.syntax.labelled import BOUNDARY
from granular_allennlp.text.windows import Windows

#: The two passes: over windows of running text, then over each sentence alone.
type Stage = Literal["boundaries", "sentences"]

#: Takes a stage and rows of words, as starts and lengths. Gives each of the stage's layers its
#: output, of shape (sum(lengths), width), where the width is its decoder's.
type Scorer = Callable[[Stage, Integers, Integers], dict[str, Floats]]


class Network(Protocol):
    windows: Windows
    #: The decoder of each layer that the model gives.
    decoders: dict[str, Decoder]
    #: About how many words to score at a time.
    group_words: int

    def read(self, words: list[str]) -> Scorer:
        """Do the work that is the same for both passes over these words."""


def layers_by_stage(layers: Iterable[str]) -> dict[Stage, list[str]]:
    stages: dict[Stage, list[str]] = {}
    for layer in layers:
        stages.setdefault("boundaries" if layer == BOUNDARY else "sentences", []).append(layer)
    return stages
