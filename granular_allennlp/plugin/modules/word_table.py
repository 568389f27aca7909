"""A Hugging Face encoder's input embeddings, as frozen word vectors. The encoder is not run."""

from functools import cached_property
from typing import Any

import torch
from allennlp.common import cached_transformers
from allennlp.data import Token, TokenIndexer, Vocabulary
from allennlp.modules import Embedding, TokenEmbedder
from overrides import override
from torch import Tensor

from granular_allennlp.plugin.data.indexers import WordIndexer
from granular_allennlp.text.features import word_key

_ABOVE_ANY_MINIMUM = 10**6


@TokenIndexer.register("granular_word_table")
class WordTableIndexer(WordIndexer):
    """Knows the training words, and every word that the encoder has in one piece."""

    def __init__(self, model_name: str, namespace: str = "table") -> None:
        super().__init__(namespace)
        self._model_name = model_name

    @cached_property
    def _whole_words(self) -> list[str]:
        tokenizer = cached_transformers.get_tokenizer(self._model_name)
        pieces = sorted(tokenizer.get_vocab())
        texts = [tokenizer.convert_tokens_to_string([piece]).strip() for piece in pieces]
        words = sorted({text for text in texts if text.isalnum()})
        ids = _pieces(tokenizer, words)
        return [word_key(word) for word, row in zip(words, ids, strict=True) if len(row) == 1]

    @override(check_signature=False)
    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]) -> None:
        if self.namespace not in counter:
            counter[self.namespace].update(dict.fromkeys(self._whole_words, _ABOVE_ANY_MINIMUM))
        super().count_vocab_items(token, counter)


@TokenEmbedder.register("granular_word_table")
class WordTableEmbedder(Embedding):
    """Each word's mean piece, reduced to its `embedding_dim` principal components.

    `pretrained_file` is the encoder's name or path. AllenNLP drops that setting when it loads an
    archive, so an archive needs neither the encoder nor the network.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        embedding_dim: int = 128,
        pretrained_file: str | None = None,
        vocab_namespace: str = "table",
    ) -> None:
        size = vocab.get_vocab_size(vocab_namespace)
        weight: Any = torch.zeros(size, embedding_dim)
        if pretrained_file:
            # Padding and unknown words, which come first, stay at zero.
            words = [vocab.get_token_from_index(index, vocab_namespace) for index in range(2, size)]
            weight[2:] = _reduced(_vectors(pretrained_file, words), embedding_dim)
        super().__init__(embedding_dim, size, weight=weight, trainable=False)


def _pieces(tokenizer: Any, words: list[str]) -> list[list[int]]:
    return tokenizer([f" {word}" for word in words], add_special_tokens=False)["input_ids"]


def _vectors(name: str, words: list[str]) -> Tensor:
    """Words are in lower case; each is read in whichever case takes the fewest pieces."""
    tokenizer = cached_transformers.get_tokenizer(name)
    encoder: Any = cached_transformers.get(name, False)
    table = encoder.get_input_embeddings().weight.detach().float()
    cases = (_pieces(tokenizer, list(map(case, words))) for case in (str, str.title, str.upper))
    rows = (min(ids, key=len) or [0] for ids in zip(*cases, strict=True))
    return torch.stack([table[ids].mean(0) for ids in rows])


def _reduced(vectors: Tensor, width: int) -> Tensor:
    centred = vectors - vectors.mean(0)
    components = torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -width:]
    reduced = centred @ components
    return reduced / reduced.std()
