"""What every encoding offers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

type Columns = Mapping[str, Sequence[str]]


class Encoding[T](ABC):
    """A tree as a few columns with one label a word."""

    #: Each column's name, and the regular expression of its labels.
    parts: ClassVar[dict[str, str]]
    #: Whether decoding reads the words' tags.
    needs_tags: ClassVar[bool] = False
    #: Whether its `word` and `gap` labels start with their sides, as `binary` describes.
    has_sides: ClassVar[bool] = False

    @abstractmethod
    def encode(self, tree: T, tags: Sequence[str]) -> dict[str, list[str]]:
        """`tags` are the words' parts of speech."""

    @abstractmethod
    def decode(self, labels: Columns, tags: Sequence[str]) -> T:
        """One valid tree over all the words, from any labels that match `parts`."""
