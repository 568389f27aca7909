"""Token indexers whose features the runtime can compute too."""

from collections.abc import Iterable
from functools import lru_cache

import torch
from allennlp.data import Token, TokenIndexer, Vocabulary
from allennlp.data.token_indexers import SingleIdTokenIndexer
from overrides import override
from torch import Tensor

from granular_allennlp.text.features import SPELLING_WIDTH, spelling, word_key

_spelling = lru_cache(maxsize=1 << 18)(spelling)


class WordwiseIndexer(TokenIndexer):
    """Gives each word one row of each tensor, whatever its neighbours."""

    @classmethod
    def covers(cls, indexers: Iterable[TokenIndexer]) -> bool:
        return all(isinstance(indexer, cls) for indexer in indexers)


@TokenIndexer.register("granular_word")
class WordIndexer(SingleIdTokenIndexer, WordwiseIndexer):
    """One id for each word, whatever its case."""

    namespace: str

    def __init__(self, namespace: str = "words") -> None:
        super().__init__(namespace)

    @override(check_signature=False)
    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]) -> None:
        counter[self.namespace][word_key(token.ensure_text())] += 1

    @override(check_signature=False)
    def tokens_to_indices(
        self, tokens: list[Token], vocabulary: Vocabulary
    ) -> dict[str, list[int]]:
        ids = vocabulary.get_token_to_index_vocabulary(self.namespace)
        unknown = ids[vocabulary._oov_token]
        return {"tokens": [ids.get(word_key(token.ensure_text()), unknown) for token in tokens]}


@TokenIndexer.register("granular_characters")
class CharacterIndexer(WordwiseIndexer):
    """Each word's spelling, at a fixed width so that its batch cannot change its embedding."""

    @override(check_signature=False)
    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]) -> None:
        """Bytes need no vocabulary."""

    @override(check_signature=False)
    def tokens_to_indices(
        self, tokens: list[Token], vocabulary: Vocabulary
    ) -> dict[str, list[bytes]]:
        return {"spellings": [_spelling(token.ensure_text()) for token in tokens]}

    @override(check_signature=False)
    def as_padded_tensor_dict(
        self, tokens: dict[str, list[bytes]], padding_lengths: dict[str, int]
    ) -> dict[str, Tensor]:
        size = padding_lengths["spellings"] * SPELLING_WIDTH
        padded = bytearray().join(tokens["spellings"]).ljust(size, b"\0")
        return {"spellings": torch.frombuffer(padded, dtype=torch.uint8).view(-1, SPELLING_WIDTH)}
