"""Groups rows of words into batches of bounded size."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

BATCH_WORDS = 1024


def batches(lengths: NDArray[np.int64], *, padding: bool) -> Iterator[list[int]]:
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
