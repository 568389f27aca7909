"""The indexer for Hugging Face encoders."""

from functools import lru_cache
from itertools import accumulate, chain, pairwise
from typing import Any

from allennlp.data import Token, TokenIndexer, Vocabulary
from allennlp.data.token_indexers import PretrainedTransformerMismatchedIndexer
from overrides import override


@lru_cache(maxsize=1 << 18)
def _pieces(tokenizer: Any, word: str) -> list[int]:
    return tokenizer(word, add_special_tokens=False)["input_ids"]


@TokenIndexer.register("granular_pieces")
class PiecesIndexer(PretrainedTransformerMismatchedIndexer):
    """AllenNLP's `pretrained_transformer_mismatched`, tokenizing each distinct word only once."""

    @override(check_signature=False)
    def tokens_to_indices(self, tokens: list[Token], vocabulary: Vocabulary) -> dict[str, list]:
        edges = self._allennlp_tokenizer
        before, after = edges.single_sequence_start_tokens, edges.single_sequence_end_tokens
        words = [_pieces(self._tokenizer, token.text) for token in tokens]
        ids = list(chain.from_iterable(words))
        extents = pairwise(accumulate(map(len, words), initial=len(before)))
        return self._matched_indexer._postprocess_output(
            {
                "token_ids": [*(t.text_id for t in before), *ids, *(t.text_id for t in after)],
                "mask": [True] * len(tokens),
                "type_ids": [t.type_id for t in before]
                + [edges.single_sequence_token_type_id] * len(ids)
                + [t.type_id for t in after],
                # A word with no pieces gets a vector of zeros.
                "offsets": [
                    (start, end - 1) if start < end else (-1, -1) for start, end in extents
                ],
                "wordpiece_mask": [True] * (len(before) + len(ids) + len(after)),
            }
        )
