"""Labels sequences of any length, in batches of bounded size."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from granular_allennlp.pipeline.network import Network, Scorer, Stage, layers_by_stage
from granular_allennlp.text.windows import Windows

BATCH_WORDS = 1024
#: Scores are held for about this many words at a time.
GROUP_WORDS = 1 << 17


def label(
    network: Network, scorer: Scorer, stage: Stage, breaks: list[int], windows: Windows
) -> dict[str, NDArray[np.int32]]:
    """The stage's label ids for every word. Each sequence, up to a break, is read alone.

    One that is longer than a window is scored in windows, and still decoded whole.
    """
    layers = layers_by_stage(network.decoders).get(stage, [])
    if not layers or not breaks:
        return {layer: np.empty(0, np.int32) for layer in layers}
    ends = np.array(breaks)
    lengths = np.diff(ends, prepend=0)
    cuts = np.flatnonzero(np.diff(ends // GROUP_WORDS)) + 1
    labels: dict[str, list[NDArray[np.int32]]] = {layer: [] for layer in layers}
    offset = 0
    for group in np.split(lengths, cuts):
        size = int(group.sum())
        scores = {
            layer: np.empty((size, len(network.decoders[layer].labels)), np.float32)
            for layer in layers
        }
        starts, stops, core_starts, core_ends = windows.over(group)
        widths = stops - starts
        for rows in _batches(widths, padding=network.takes_padding):
            # Shape: (num_rows, longest)
            positions = starts[rows, None] + np.arange(widths[rows[-1]])
            in_core = (positions >= core_starts[rows, None]) & (positions < core_ends[rows, None])
            for layer, values in scorer(stage, offset + starts[rows], widths[rows]).items():
                scores[layer][positions[in_core]] = values[in_core]
        for layer in layers:
            labels[layer].append(network.decoders[layer].decode(scores[layer], group))
        offset += size
    return {layer: np.concatenate(parts) for layer, parts in labels.items()}


def _batches(lengths: NDArray[np.int64], *, padding: bool) -> Iterator[list[int]]:
    """Row numbers, shortest row first. Without `padding`, a batch's rows are equally long."""
    sizes = lengths.tolist()
    batch: list[int] = []
    for row in np.argsort(lengths, kind="stable").tolist():
        is_full = (len(batch) + 1) * sizes[row] > BATCH_WORDS
        if batch and (is_full or not (padding or sizes[row] == sizes[batch[0]])):
            yield batch
            batch = []
        batch.append(row)
    yield batch
