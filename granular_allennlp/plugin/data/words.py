"""The field of a row's words."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import Any

import numpy as np
import torch
from allennlp.data import TextFieldTensors, Token, Vocabulary
from allennlp.data.fields import TextField

from granular_allennlp.plugin.data.indexers import WordwiseIndexer
from granular_allennlp.text.features import plain_form


@lru_cache(maxsize=1 << 18)
def _token(word: str) -> Token:
    """One object serves every use of a word, which matters for corpora of millions."""
    return Token(plain_form(word))


class WordsField(TextField):
    """A `TextField`. If its indexers all see one word at a time, it leaves their work to the batch.

    Each distinct word of a batch is then indexed once, and no tensor is made for a single row.
    """

    __slots__ = ("_vocab",)

    def __init__(self, words: Iterable[str]) -> None:
        super().__init__([])
        self.tokens = list(map(_token, words))
        self._vocab: Vocabulary | None = None

    def index(self, vocab: Vocabulary) -> None:
        if WordwiseIndexer.covers(self.token_indexers.values()):
            self._vocab = vocab
        else:
            super().index(vocab)

    def get_padding_lengths(self) -> dict[str, int]:
        if self._vocab is None:
            return super().get_padding_lengths()
        return {"num_words": len(self.tokens)}

    def as_tensor(self, padding_lengths: dict[str, int]) -> Any:
        return super().as_tensor(padding_lengths) if self._vocab is None else self.tokens

    def batch_tensors(self, tensor_list: list[Any]) -> TextFieldTensors:
        if self._vocab is None:
            return super().batch_tensors(tensor_list)
        texts = [token.text for row in tensor_list for token in row]
        numbers = dict(zip(dict.fromkeys(texts), count()))
        lengths = np.array(list(map(len, tensor_list)))
        # The position after the distinct words is padding.
        places = np.full((len(lengths), lengths.max()), len(numbers))
        places[np.arange(lengths.max()) < lengths[:, None]] = list(map(numbers.__getitem__, texts))
        distinct, batch = list(map(Token, numbers)), {}
        for name, indexer in self.token_indexers.items():
            features = indexer.tokens_to_indices(distinct, self._vocab)
            tables = indexer.as_padded_tensor_dict(
                features, dict.fromkeys(features, len(distinct) + 1)
            )
            batch[name] = {
                key: torch.from_numpy(table.numpy().take(places, 0))
                for key, table in tables.items()
            }
        return batch
