"""What the pipeline needs of a model. Torch and ONNX Runtime each provide it."""

from collections.abc import Callable, Iterable
from typing import Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from granular_allennlp.pipeline.decoding import Decoder
from granular_allennlp.syntax.labelled import BOUNDARY
from granular_allennlp.text.windows import Windows

#: The two passes: over windows of running text, then over each sentence alone.
type Stage = Literal["boundaries", "sentences"]

#: Takes a stage and rows of words, as starts and lengths. Gives each of the stage's layers its
#: output, of shape (num_rows, max(lengths), width), where the width is its decoder's.
type Scorer = Callable[
    [Stage, NDArray[np.int64], NDArray[np.int64]], dict[str, NDArray[np.float32]]
]


class Network(Protocol):
    windows: Windows
    #: The decoder of each layer that the model gives.
    decoders: dict[str, Decoder]
    #: Whether the rows of one batch may differ in length.
    takes_padding: bool

    def read(self, words: list[str]) -> Scorer:
        """Do the work that is the same for both passes over these words."""


def layers_by_stage(layers: Iterable[str]) -> dict[Stage, list[str]]:
    stages: dict[Stage, list[str]] = {}
    for layer in layers:
        stages.setdefault("boundaries" if layer == BOUNDARY else "sentences", []).append(layer)
    return stages
