"""Overlapping windows over running words, the same in training and in use."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray


class Placement(NamedTuple):
    """Word positions, one entry a window. The cores cover every word once."""

    starts: NDArray[np.int64]
    ends: NDArray[np.int64]
    core_starts: NDArray[np.int64]
    core_ends: NDArray[np.int64]


@dataclass(frozen=True)
class Windows:
    """Windows of up to `length` words, of which `margin` on each inner side are only context."""

    length: int = 96
    margin: int = 8

    def __post_init__(self) -> None:
        if not 0 <= 2 * self.margin < self.length:
            raise ValueError(
                f"windows of {self.length} words have no room for two margins of {self.margin}"
            )

    @property
    def stride(self) -> int:
        return self.length - 2 * self.margin

    def over(self, lengths: ArrayLike) -> Placement:
        """Cover sequences of these lengths, laid end to end, each from its own start."""
        lengths = np.asarray(lengths, dtype=np.int64)
        counts = np.maximum((lengths - 2 * self.margin - 1) // self.stride + 1, lengths > 0)
        sequence = np.repeat(np.arange(len(lengths)), counts)
        number = np.arange(len(sequence)) - (counts.cumsum() - counts)[sequence]
        sequence_ends = lengths.cumsum()[sequence]
        starts = sequence_ends - lengths[sequence] + number * self.stride
        ends = np.minimum(starts + self.length, sequence_ends)
        return Placement(
            starts,
            ends,
            starts + self.margin * (number > 0),
            ends - self.margin * (ends < sequence_ends),
        )
