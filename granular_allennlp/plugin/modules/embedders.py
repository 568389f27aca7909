"""Embedders that see one word at a time, so the runtime can cache their results by word."""

from typing import Any

import torch
from allennlp.modules import Embedding, TokenEmbedder
from overrides import override
from torch import Tensor, nn

from granular_allennlp.plugin.modules.encoders import BiLstmEncoder
from granular_allennlp.text.features import SPELLING_WIDTH

#: AllenNLP's id for an unknown word.
_UNKNOWN = 1


@TokenEmbedder.register("granular_word")
class WordEmbedder(Embedding):
    """AllenNLP's `embedding`, which in training takes a share of words for unknown ones."""

    def __init__(self, word_dropout: float = 0.1, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._word_dropout = word_dropout

    @override
    def forward(self, tokens: Tensor) -> Tensor:
        if self.training:
            dropped = torch.rand_like(tokens, dtype=torch.float) < self._word_dropout
            tokens = tokens.masked_fill(dropped, _UNKNOWN)
        return super().forward(tokens)


class SpellingEmbedder(TokenEmbedder):
    """Embeds each distinct spelling of a batch once, with `_embed`."""

    def __init__(self, embedding_dim: int, output_dim: int) -> None:
        super().__init__()
        self._embedding = nn.Embedding(256, embedding_dim)
        self._output_dim = output_dim

    @override
    def get_output_dim(self) -> int:
        return self._output_dim

    def forward(self, spellings: Tensor) -> Tensor:
        # Shape: (batch_size * num_words, spelling_width)
        flat = spellings.flatten(0, 1)
        if torch.jit.is_tracing():
            return self._embed(flat).view(spellings.size(0), spellings.size(1), -1)
        # Most words of a batch are repeats. Comparing 8 bytes at a time is far faster than
        # `unique(dim=0)`.
        types = torch.zeros_like(flat[:, 0], dtype=torch.long)
        for column in flat.view(torch.int64).unbind(1):
            values = column.unique(return_inverse=True)[1]
            distinct, types = (types * len(flat) + values).unique(return_inverse=True)
        examples = flat.new_empty(len(distinct), flat.size(1)).index_copy(0, types, flat)
        return nn.functional.embedding(types.view(spellings.shape[:2]), self._embed(examples))

    def _embed(self, spellings: Tensor) -> Tensor:
        raise NotImplementedError


@TokenEmbedder.register("granular_character_lstm")
class CharacterLstmEmbedder(SpellingEmbedder):
    """The last state of each direction of a BiLSTM over a word's spelling."""

    def __init__(self, embedding_dim: int = 30, output_dim: int = 50) -> None:
        super().__init__(embedding_dim, output_dim)
        self._lstm = BiLstmEncoder(embedding_dim, output_dim)

    def _embed(self, spellings: Tensor) -> Tensor:
        spellings = spellings.long()
        positions = torch.arange(SPELLING_WIDTH, device=spellings.device)
        last = ((spellings > 0) * positions).amax(1, keepdim=True)
        forwards, backwards = self._lstm(self._embedding(spellings), positions <= last).chunk(2, -1)
        return torch.cat([(forwards * (positions == last)[..., None]).sum(1), backwards[:, 0]], -1)


@TokenEmbedder.register("granular_characters")
class CharacterEmbedder(SpellingEmbedder):
    """A convolution over a word's spelling, and the maximum of each filter."""

    def __init__(self, embedding_dim: int = 24, num_filters: int = 96, width: int = 4) -> None:
        super().__init__(embedding_dim, num_filters)
        self._convolution = nn.Conv2d(embedding_dim, num_filters, (1, width))
        # Maxima are all positive; uncentred, they saturate an LSTM at a high learning rate.
        self._norm = nn.LayerNorm(num_filters)

    def _embed(self, spellings: Tensor) -> Tensor:
        # As one channels-last image, a word a row, this takes half the time of `Conv1d`.
        image = self._embedding(spellings.long())[None].permute(0, 3, 1, 2)
        positions = SPELLING_WIDTH - self._convolution.kernel_size[1] + 1
        maxima = nn.functional.max_pool2d(self._convolution(image), (1, positions))
        return self._norm(maxima.permute(0, 2, 3, 1).flatten(0, 2))
