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

from granular_allennlp.pipeline.decoding import Decoder, check_layers, decode, fix_labels
from granular_allennlp.plugin.data.fields import NO_LABEL, Row, namespace
from granular_allennlp.plugin.metrics import SyntaxMetric
from granular_allennlp.plugin.modules.heads import Head
from granular_allennlp.plugin.modules.padding import by_length
from granular_allennlp.plugin.modules.precision import bfloat16_products
from granular_allennlp.plugin.modules.sharing import Sharing
from granular_allennlp.plugin.modules.towers import TagInput, Towers
from granular_allennlp.syntax.comparison import EVALB_PARAMETERS
from granular_allennlp.syntax.encodings.layers import kind_of
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import TREE_KINDS

#: Saved with the weights, so every archive has it.
ARCHIVE_FORMAT = 1


@Model.register("granular")
class GranularModel(Model):
    """Multi-task tagging and parsing: two towers with sharing, one shared tower, or more.

    # Parameters

    towers : each tower's encoders. All but the first are followed by `sharing`, if there is any.
    heads : a head for each layer of labels, by the layer's name.
    tag_inputs : for a tower, the layer whose predicted labels it reads. Never the gold ones.
    state_inputs : for a tower, another whose last states it reads beside the embeddings.
    dropout : applied to the embeddings and to each encoder's output.
    evalb : the parameter file that `brackets_f1` follows, `collins` or `spmrl`.
    bfloat16 : train with matrix products in bfloat16, where the processor or GPU has them.
    predict_in_bfloat16 : validate and predict so too. A label may then depend on its batch.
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
        tag_inputs: dict[str, TagInput] | None = None,
        state_inputs: dict[str, str] | None = None,
        dropout: float = 0.0,
        evalb: str = "collins",
        bfloat16: bool = False,
        predict_in_bfloat16: bool = False,
        initializer: InitializerApplicator | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.embedder = embedder
        self._bfloat16, self._predict_in_bfloat16 = bfloat16, predict_in_bfloat16
        self._tag_inputs = tag_inputs or {}
        tag_dims = {tower: tags.embedding_dim for tower, tags in self._tag_inputs.items()}
        self.towers = Towers(
            embedder.get_output_dim(), towers, sharing, dropout, tag_dims, state_inputs
        )
        self._dropout = nn.Dropout(dropout)
        widths = {name: tower.widths[-1] for name, tower in self.towers.named.items()}
        self.heads: dict[str, Head] = {
            layer: heads[layer].construct(labels=_labels(vocab, layer), widths=widths)
            for layer in sorted(heads)
        }
        self._heads = nn.ModuleDict(self.heads)
        self._check_settings(evalb, has_sharing=sharing is not None)
        self._tag_embeddings = nn.ModuleDict(
            {
                tower: nn.Embedding(len(self.heads[tags.layer].labels), tags.embedding_dim)
                for tower, tags in sorted(self._tag_inputs.items())
            }
        )
        self.metric = SyntaxMetric({name: head.labels for name, head in self.heads.items()}, evalb)
        self._has_seen_rows = False
        self.register_buffer("format_version", torch.tensor(ARCHIVE_FORMAT))
        self.register_load_state_dict_pre_hook(_check_format)
        if initializer:
            initializer(self)

    def _check_settings(self, evalb: str, *, has_sharing: bool) -> None:
        if evalb not in EVALB_PARAMETERS:
            raise ConfigurationError(
                f"evalb is one of {', '.join(EVALB_PARAMETERS)}, not {evalb!r}"
            )
        for layer, head in self.heads.items():
            if head.layer != (layer if layer in TREE_KINDS else None):
                raise ConfigurationError(f"a {type(head).__name__} cannot give the layer {layer!r}")
        check_layers([layer for layer, head in self.heads.items() if not head.is_auxiliary])
        for tower, tags in self._tag_inputs.items():
            tagger = self.heads.get(tags.layer)
            if tower not in self.towers.named or not tagger or tagger.layer:
                raise ConfigurationError(
                    f"tag_inputs: no tower {tower!r} or no tagger of {tags.layer!r}"
                )
            if has_sharing or tagger.tower in self._tag_inputs:
                raise ConfigurationError("tag_inputs: the tagger's tower must stand by itself")

    @override(check_signature=False)
    def forward(
        self,
        tokens: TextFieldTensors,
        labels: dict[str, Tensor] | None = None,
        rows: list[Row] | None = None,
        reads: dict[str, slice] | None = None,
        lacks_callback: bool = False,
    ) -> dict[str, Any]:
        """Gives `loss` (Eq. 5) if there are labels and, outside training, `analyses`.

        A head's loss is a mean over the rows that have its layer. `reads` gives each tower rows of
        its own, for crossed pairing; otherwise all towers read all rows.
        """
        if lacks_callback and self.training:
            raise ConfigurationError(
                "the granular_curriculum loader needs {type: 'granular_curriculum'} "
                "in trainer.callbacks"
            )
        if reads and self.towers.sources:
            raise ConfigurationError("state_inputs cannot be used with crossed pairing")
        mask = get_text_field_mask(tokens)
        own_rows = dict.fromkeys(self.towers.named, slice(None)) | (reads or {})
        masks = {name: mask[own] for name, own in own_rows.items()}
        layers = [layer for layer in self.heads if not self.training or layer in (labels or {})]
        with self.precision():
            embeddings = self.embedder(tokens)
            if reads:
                inputs = {n: all_[own_rows[n]] for n, all_ in self.project(embeddings).items()}
                scores = self.score(inputs, masks, layers)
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
                own = _loss(head, scores[layer].float(), gold, masks[head.tower])
                loss = loss + head.weight * own
                if self.training:
                    output.setdefault("losses", {})[layer] = own.detach()
            output["loss"] = loss
        if not self.training and not reads:
            self._has_seen_rows |= bool(rows)
            output["analyses"] = self._analyse(scores, mask, rows or [])
        return output

    def precision(self) -> torch.autocast:
        """The context in which to run the embedder and the towers."""
        is_wanted = self._bfloat16 if self.training else self._predict_in_bfloat16
        return bfloat16_products(self.format_version.device, is_wanted)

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
        """Each head's output, of shape (batch_size, num_words, width), for each of `layers`."""
        towers = {self.heads[layer].tower for layer in layers}
        readers = {tower: self._tag_inputs[tower].layer for tower in towers & {*self._tag_inputs}}
        outputs: dict[str, Tensor] = {}
        if readers:
            first = [layer for layer in layers if self.heads[layer].tower not in readers]
            outputs = self.score(inputs, masks, dict.fromkeys([*first, *sorted(readers.values())]))
            inputs = dict(inputs)
            for tower, layer in readers.items():
                tags = self._tag_embeddings[tower](outputs[layer].argmax(-1))
                inputs[tower] = torch.cat([inputs[tower], tags], -1)
        states = self.towers(inputs, masks, readers or towers)
        for layer in layers:
            if (tower := self.heads[layer].tower) in states:
                outputs[layer] = self.heads[layer](states[tower])
        return {layer: outputs[layer] for layer in layers}

    def first_states(self, tokens: TextFieldTensors, tower: str) -> tuple[Tensor, Tensor]:
        """The output of a tower's first encoder, which the curriculum compares, and its mask."""
        mask, stack = get_text_field_mask(tokens), self.towers.named[tower]
        embeddings = self.embedder(tokens)

        def encode_group(rows: Tensor, length: int) -> dict[str, Tensor]:
            group, words = embeddings[rows, :length], mask[rows, :length]
            inputs = self.towers.first_input(tower, group, words)
            if tags := self._tag_inputs.get(tower):
                predicted = self.score_rows(group, words, [tags.layer])[tags.layer].argmax(-1)
                inputs = torch.cat([inputs, self._tag_embeddings[tower](predicted)], -1)
            return {tower: stack.encoders[0](inputs, words)}

        return by_length(encode_group, mask)[tower], mask

    def decoders(self) -> dict[str, Decoder]:
        """A decoder for each layer that belongs in an analysis."""
        return {name: head.decoder() for name, head in self.heads.items() if not head.is_auxiliary}

    def _analyse(
        self, outputs: dict[str, Tensor], mask: Tensor, rows: list[Row]
    ) -> list[dict[str, Any]]:
        """Each row's labels and trees, which are scored against `rows` if there are any."""
        # A tree's auxiliary heads may not be enough to build it, and windows have no trees.
        wants_trees = not rows or any(row.parsed for row in rows)
        decoders = {
            layer: head.decoder()
            for layer, head in self.heads.items()
            if kind_of(layer) not in TREE_KINDS or (wants_trees and not head.is_auxiliary)
        }
        lengths = mask.sum(1).numpy(force=True)
        values = {layer: outputs[layer][mask].float().numpy(force=True) for layer in decoders}
        analyses = decode(decoders, values, lengths).by_sentence(lengths)
        for row, analysis in zip(rows, analyses, strict=False):
            fix_labels(decoders, analysis, row.words)
            self.metric.add_row(row, analysis)
        return analyses

    @override(check_signature=False)
    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        metrics = self.metric.get_metric(reset)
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
    is_labelled = ((gold.view(*mask.shape, -1)[..., 0] != NO_LABEL) == mask).all(1)
    if is_labelled.all():
        return head.loss(scores, gold, mask)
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
