"""For networks that take rectangular batches."""

from collections.abc import Callable, Iterator

import numpy as np

from granular_allennlp.pipeline.pairs import Floats, Integers

BATCH_WORDS = 1024
#: Among this many words, enough rows have like lengths to fill batches.
GROUP_WORDS = 16_384


def in_batches(
    score: Callable[[list[int]], dict[str, Floats]], lengths: Integers, *, padding: bool
) -> dict[str, Floats]:
    """Call `score` on lists of row numbers, and lay the rows of its results end to end.

    Its results have shape (num_rows, longest, width). Without `padding`, rows are equally long.
    """
    starts, outputs = lengths.cumsum() - lengths, {}
    for rows in _batches(lengths, padding=padding):
        steps = np.arange(lengths[rows[-1]])
        is_word = steps < lengths[rows, None]
        positions = (starts[rows, None] + steps)[is_word]
        for layer, values in score(rows).items():
            if layer not in outputs:
                outputs[layer] = np.empty((lengths.sum(), values.shape[2]), np.float32)
            outputs[layer][positions] = values[is_word]
    return outputs


def _batches(lengths: Integers, *, padding: bool) -> Iterator[list[int]]:
    sizes = lengths.tolist()
    batch: list[int] = []
    for row in np.argsort(lengths, kind="stable").tolist():
        is_full = (len(batch) + 1) * sizes[row] > BATCH_WORDS
        if batch and (is_full or not (padding or sizes[row] == sizes[batch[0]])):
            yield batch
            batch = []
        batch.append(row)
    yield batch
