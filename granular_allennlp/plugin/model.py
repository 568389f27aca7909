"""The one model class: an embedder, named towers, sharing between them, and a head a layer."""

from collections.abc import Collection, Mapping
from itertools import islice
from typing import Any

import torch
from allennlp.common import Lazy
from allennlp.common.checks import ConfigurationError
from allennlp.common.util import is_distributed
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn import InitializerApplicator
from allennlp.nn.util import get_text_field_mask
from overrides import override
from torch import Tensor, nn

from granular_allennlp.plugin.data.fields import NO_LABEL, Row, namespace
from granular_allennlp.plugin.metrics import LayerMetric
from granular_allennlp.plugin.modules.heads import Head
from granular_allennlp.plugin.modules.padding import by_length
from granular_allennlp.plugin.modules.sharing import Sharing
from granular_allennlp.plugin.modules.towers import Towers
from granular_allennlp.syntax.decoders.viterbi import Viterbi
from granular_allennlp.syntax.errors import InputError

#: Saved with the weights, so every archive has it.
ARCHIVE_FORMAT = 1


@Model.register("granular")
class GranularModel(Model):
    """Multi-task sequence labelling, after Zhang, Mao and Cambria.

    # Parameters

    towers : each tower's encoders. All but the first are followed by `sharing`, if there is any.
    heads : a head for each layer of labels, by the layer's name.
    dropout : applied to the embeddings and to each encoder's output.
    """

    default_predictor = "granular"
    format_version: Tensor

    def __init__(
        self,
        vocab: Vocabulary,
        *,
        embedder: TextFieldEmbedder,
        towers: dict[str, list[Seq2SeqEncoder]],
        heads: dict[str, Lazy[Head]],
        sharing: Lazy[Sharing] | None = None,
        dropout: float = 0.0,
        initializer: InitializerApplicator | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.embedder = embedder
        self.towers = Towers(embedder.get_output_dim(), towers, sharing, dropout)
        self._dropout = nn.Dropout(dropout)
        widths = {name: tower.widths[-1] for name, tower in self.towers.named.items()}
        self.heads: dict[str, Head] = {
            layer: heads[layer].construct(labels=_labels(vocab, layer), widths=widths)
            for layer in sorted(heads)
        }
        self._heads = nn.ModuleDict(self.heads)
        self._metrics = {name: LayerMetric(name, head.labels) for name, head in self.heads.items()}
        self._has_seen_rows = False
        self.register_buffer("format_version", torch.tensor(ARCHIVE_FORMAT))
        self.register_load_state_dict_pre_hook(_check_format)
        if initializer:
            initializer(self)

    @override(check_signature=False)
    def forward(
        self,
        tokens: TextFieldTensors,
        labels: dict[str, Tensor] | None = None,
        rows: list[Row] | None = None,
        reads: dict[str, slice] | None = None,
        lacks_callback: bool = False,
    ) -> dict[str, Any]:
        """Gives `loss` (Eq. 5) if there are labels and, outside training, each layer's labels.

        A head's loss is a mean over the rows that have its layer. `reads` gives each tower rows of
        its own, for crossed pairing; otherwise all towers read all rows.
        """
        if lacks_callback and self.training:
            raise ConfigurationError(
                "the granular_curriculum loader needs {type: 'granular_curriculum'} "
                "in trainer.callbacks"
            )
        mask = get_text_field_mask(tokens)
        own_rows = dict.fromkeys(self.towers.named, slice(None)) | (reads or {})
        masks = {name: mask[own] for name, own in own_rows.items()}
        layers = [layer for layer in self.heads if not self.training or layer in (labels or {})]
        embeddings = self.embedder(tokens)
        if reads:
            inputs = self.project(embeddings)
            scores = self.score({n: inputs[n][own] for n, own in own_rows.items()}, masks, layers)
        else:
            scores = self.score_rows(embeddings, mask, layers)

        output: dict[str, Any] = {}
        if labels is not None:
            # A zero that has a gradient. Distributed training needs one for every parameter.
            sources = self.parameters() if is_distributed() else islice(self.towers.parameters(), 1)
            loss = 0 * sum(source.flatten()[0] for source in sources)
            for layer in filter(labels.__contains__, layers):
                head = self.heads[layer]
                gold = labels[layer][own_rows[head.tower]]
                loss = loss + head.weight * _loss(head, scores[layer], gold, masks[head.tower])
            output["loss"] = loss
        if not self.training:
            self._has_seen_rows |= bool(rows)
            for layer in layers:
                output[layer] = self._decode(layer, scores[layer], masks[self.heads[layer].tower])
                for row, predicted in zip(rows or [], output[layer], strict=False):
                    if layer in row.layers:
                        self._metrics[layer](predicted[row.scored], row.layers[layer][row.scored])
        return output

    def project(self, embeddings: Tensor) -> dict[str, Tensor]:
        """Each tower's input, of shape (batch_size, num_words, width)."""
        return self.towers.project(self._dropout(embeddings))

    def score_rows(
        self, embeddings: Tensor, mask: Tensor, layers: Collection[str]
    ) -> dict[str, Tensor]:
        """`score` where every tower reads every row."""

        def score_group(rows: Tensor, length: int) -> dict[str, Tensor]:
            inputs = self.project(embeddings[:, :length].index_select(0, rows))
            return self.score(inputs, dict.fromkeys(inputs, mask[rows, :length]), layers)

        return by_length(score_group, mask)

    def score(
        self,
        inputs: Mapping[str, Tensor],
        masks: Mapping[str, Tensor | None],
        layers: Collection[str],
    ) -> dict[str, Tensor]:
        """Scores of shape (batch_size, num_words, num_labels) for each of `layers`."""
        states = self.towers(inputs, masks, {self.heads[layer].tower for layer in layers})
        return {layer: self.heads[layer](states[self.heads[layer].tower]) for layer in layers}

    def first_states(self, tokens: TextFieldTensors, tower: str) -> tuple[Tensor, Tensor]:
        """The output of a tower's first encoder, which the curriculum compares, and its mask."""
        mask, stack = get_text_field_mask(tokens), self.towers.named[tower]
        embeddings = self.embedder(tokens)

        def encode_group(rows: Tensor, length: int) -> dict[str, Tensor]:
            inputs = stack.projection(embeddings[rows, :length])
            return {tower: stack.encoders[0](inputs, mask[rows, :length])}

        return by_length(encode_group, mask)[tower], mask

    def decoders(self) -> dict[str, Viterbi]:
        """A decoder for each layer that belongs in an analysis."""
        return {name: head.decoder() for name, head in self.heads.items() if not head.is_auxiliary}

    def _decode(self, layer: str, scores: Tensor, mask: Tensor) -> list[list[str]]:
        head, lengths = self.heads[layer], mask.sum(1).tolist()
        ids = head.decoder().decode(scores[mask].float().numpy(force=True), lengths)
        labels = map(head.labels.__getitem__, ids.tolist())
        return [list(islice(labels, length)) for length in lengths]

    @override(check_signature=False)
    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        metrics = {
            name: value
            for metric in self._metrics.values()
            for name, value in metric.get_metric(reset).items()
        }
        if reset:
            has_seen_rows, self._has_seen_rows = self._has_seen_rows, False
            if has_seen_rows and not metrics:
                raise InputError(
                    f"the data has none of the model's layers: {', '.join(self.heads)}"
                )
        return metrics


def _labels(vocab: Vocabulary, layer: str) -> list[str]:
    by_index = vocab.get_index_to_token_vocabulary(namespace(layer))
    if not by_index:
        raise ConfigurationError(
            f"there is a head for {layer!r}, but no training row has that layer"
        )
    return [by_index[index] for index in range(len(by_index))]


def _loss(head: Head, scores: Tensor, gold: Tensor, mask: Tensor) -> Tensor:
    """The head's loss on the rows in which every word has a label that it knows."""
    is_labelled = ((gold != NO_LABEL) == mask).all(1)
    mask = mask[is_labelled]
    if not len(mask):
        return 0 * scores[0, 0, 0]
    longest = int(mask.sum(1).max())
    return head.loss(scores[is_labelled, :longest], gold[is_labelled, :longest], mask[:, :longest])


def _check_format(model: Model, state: dict[str, Tensor], prefix: str, *_: object) -> None:
    if (version := int(state.get(f"{prefix}format_version", 0))) > ARCHIVE_FORMAT:
        raise InputError(
            f"this archive has format {version}, and this release reads up to {ARCHIVE_FORMAT}; "
            "upgrade granular_allennlp"
        )
