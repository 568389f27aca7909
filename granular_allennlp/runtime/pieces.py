"""A Hugging Face encoder's share of each word's vector, which depends on the word's row."""

from itertools import chain

import numpy as np

from granular_allennlp.pipeline.pairs import Floats, Integers
from granular_allennlp.pipeline.rows import in_batches
from granular_allennlp.runtime.bundle import PIECE_GRAPH, Bundle
from granular_allennlp.runtime.sessions import open_session
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.memo import Memo
from granular_allennlp.text.features import plain_form


class PieceEncoder:
    """As in AllenNLP, a long row is cut into segments, and a word is the mean of its pieces."""

    def __init__(self, bundle: Bundle) -> None:
        try:
            from tokenizers import Tokenizer
        except ImportError:
            raise InputError(
                "this bundle has a Hugging Face encoder, so it needs `pip install tokenizers`"
            ) from None
        try:
            tokenizer = Tokenizer.from_str(bundle.pieces["tokenizer"])
        except Exception as error:  # The library raises no narrower kind.
            raise ValueError(f"the tokenizer: {error}") from None
        tokenizer.no_truncation()
        tokenizer.no_padding()
        self._pieces = Memo[str, list[int]](
            lambda word: tokenizer.encode(plain_form(word), add_special_tokens=False).ids
        )
        self._limit = bundle.pieces["segment_length"]
        self._session = open_session(bundle.graphs[PIECE_GRAPH])

    def add_to(self, vectors: Floats, words: list[str], lengths: Integers) -> None:
        """`vectors` and `words` are those of rows of these lengths, laid end to end."""
        pieces = list(self._pieces.map(words))
        counts = np.array(list(map(len, pieces)))
        if not len(ids := np.fromiter(chain.from_iterable(pieces), np.int64)):
            return
        totals = np.add.reduceat(counts, lengths.cumsum() - lengths).tolist()
        limit = self._limit
        sizes = np.array([min(limit, n - done) for n in totals for done in range(0, n, limit)])
        starts = sizes.cumsum() - sizes

        def encode(rows: list[int]) -> dict[str, Floats]:
            batch = ids[starts[rows, None] + np.arange(sizes[rows[0]])]
            return {PIECE_GRAPH: self._session.run(None, {PIECE_GRAPH: batch})[0]}

        states = in_batches(encode, sizes, padding=False)[PIECE_GRAPH]
        (seen,) = counts.nonzero()
        sums = np.add.reduceat(states, (counts.cumsum() - counts)[seen])
        vectors[seen] += sums / counts[seen, None]
