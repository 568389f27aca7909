"""Word vectors, computed once for each distinct word."""

from itertools import batched, repeat
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from granular_allennlp.runtime.bundle import UNKNOWN_WORD, WORD_GRAPH, Bundle
from granular_allennlp.runtime.sessions import open_session
from granular_allennlp.text.features import SPELLING_WIDTH, plain_form, spelling, word_key

#: Past this many words, the table starts again.
MAX_WORDS = 40_000
_BATCH_SIZE = 256


class WordTable:
    """A growing table of vectors. Rows never change, so a table in use stays valid."""

    _rows: dict[str, int]
    _table: np.ndarray

    def __init__(self, bundle: Bundle) -> None:
        self._session = open_session(bundle.graphs[WORD_GRAPH])
        self._vocabularies = {
            name: None if entries is None else {entry: id_ for id_, entry in enumerate(entries)}
            for name, entries in bundle.features.items()
        }
        self._lock = Lock()
        self._empty = self._embed(("a",))[:0]
        self._width = self._empty.shape[1]
        self._clear()

    def look_up(self, words: list[str]) -> tuple[np.ndarray, NDArray[np.intp]]:
        """A table, and each word's row in it."""
        with self._lock:
            if len(self._rows) > MAX_WORDS:
                self._clear()
            rows = self._rows
            ids = np.fromiter(map(rows.get, words, repeat(-1)), np.intp, len(words))
            (places,) = (ids < 0).nonzero()
            if not len(places):
                return self._table, ids
            missing = [words[place] for place in places.tolist()]
            new = set(missing)
            if (needed := len(rows) + len(new)) > len(self._table):
                # Rows take memory only once they are written.
                grown = np.empty_like(self._empty, shape=(needed + 2 * MAX_WORDS, self._width))
                grown[: len(rows)] = self._table[: len(rows)]
                self._table = grown
            for batch in batched(new, _BATCH_SIZE, strict=False):
                start, end = len(rows), len(rows) + len(batch)
                self._table[start:end] = self._embed(batch)
                rows.update(zip(batch, range(start, end), strict=True))
            ids[places] = [rows[word] for word in missing]
            return self._table, ids

    def _clear(self) -> None:
        self._rows = {}
        self._table = self._empty

    def _embed(self, words: tuple[str, ...]) -> np.ndarray:
        return self._session.run(None, word_features(words, self._vocabularies))[0][0]


def word_features(
    words: tuple[str, ...], vocabularies: dict[str, dict[str, int] | None]
) -> dict[str, np.ndarray]:
    """The word graph's inputs, as a batch of one row."""
    forms = list(map(plain_form, words))
    features = {}
    for name, ids in vocabularies.items():
        if ids is None:
            spellings = np.frombuffer(bytearray().join(map(spelling, forms)), np.uint8)
            features[name] = spellings.reshape(1, -1, SPELLING_WIDTH)
        else:
            row = [ids.get(word_key(form), UNKNOWN_WORD) for form in forms]
            features[name] = np.array([row], np.int64)
    return features
