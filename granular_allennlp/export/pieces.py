"""Takes a Hugging Face encoder out of a model, since it does not embed each word by itself.

The towers' projections are linear, so its share of their input can be added afterwards.
"""

from typing import Any

import torch
from allennlp.modules.token_embedders import PretrainedTransformerMismatchedEmbedder
from torch import Tensor, nn

from granular_allennlp.plugin.data.readers import GranularReader
from granular_allennlp.plugin.model import GranularModel
from granular_allennlp.syntax.errors import InputError


class PieceGraph(nn.Module):
    """Pieces, without the special ones at the edges, to that share for each."""

    def __init__(self, embedder: Any, indexer: Any, weights: Tensor) -> None:
        super().__init__()
        self.encoder, self._weights = embedder._matched_embedder, weights
        edges = indexer._allennlp_tokenizer
        self._before, self._after = (
            torch.tensor([[token.text_id for token in tokens]], dtype=torch.long)
            for tokens in (edges.single_sequence_start_tokens, edges.single_sequence_end_tokens)
        )
        tokenizer = edges.tokenizer
        limit = indexer._matched_indexer._max_length or tokenizer.model_max_length
        #: A bundle's `pieces`.
        self.settings = {
            "tokenizer": tokenizer.backend_tokenizer.to_str(),
            "segment_length": limit - self._before.numel() - self._after.numel(),
        }

    def forward(self, ids: Tensor) -> tuple[Tensor]:
        before, after = (edge.expand(ids.size(0), -1) for edge in (self._before, self._after))
        whole = torch.cat([before, ids, after], 1)
        states = self.encoder(whole, mask := torch.ones_like(whole), segment_concat_mask=mask)
        return (states[:, self._before.numel() : -self._after.numel() or None] @ self._weights.T,)


class _Zeros(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self._width = width

    def forward(self, spellings: Tensor) -> Tensor:
        return spellings[..., :1].float() * torch.zeros(self._width)


def take_encoder(model: GranularModel, reader: GranularReader) -> PieceGraph | None:
    """Leave zeros in the place of the model's encoder, if it has one."""
    whole: Any = model.embedder
    graph, start = None, 0
    for name, embedder in sorted(whole._token_embedders.items()):
        width = embedder.get_output_dim()
        if isinstance(embedder, PretrainedTransformerMismatchedEmbedder):
            if graph or embedder.sub_token_mode != "avg":
                raise InputError("a bundle holds one Hugging Face encoder, with sub_token_mode avg")
            weights = torch.cat([tower.projection.weight for tower in model.towers.named.values()])
            indexer = reader.token_indexers[name]
            graph = PieceGraph(embedder, indexer, weights[:, start : start + width].detach())
            setattr(whole, f"token_embedder_{name}", _Zeros(width))
        start += width
    return graph
