"""allennlp-models' `crf_tagger`, on our rows and under our measures."""

from typing import Any

from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import ConditionalRandomField, Seq2SeqEncoder, TextFieldEmbedder
from allennlp.modules.conditional_random_field.conditional_random_field import allowed_transitions
from overrides import override
from torch import Tensor, nn

from granular_allennlp.plugin.data.fields import Row, namespace
from granular_allennlp.plugin.metrics import SyntaxMetric
from granular_allennlp.syntax.chunks import is_chunk_scheme

_AS_BIOUL = str.maketrans("ES", "LU")


@Model.register("granular_crf_tagger")
class CrfTaggerBaseline(Model):
    """Tags one `layer`. The network, its loss and its decoding are `crf_tagger`'s own.

    As in our towers, a linear layer brings the embeddings to the encoder's width.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        *,
        layer: str,
        embedder: TextFieldEmbedder,
        encoder: Seq2SeqEncoder,
        dropout: float = 0.0,
        **kwargs: Any,
    ) -> None:
        from allennlp_models.tagging.models.crf_tagger import CrfTagger

        super().__init__(vocab, **kwargs)
        self._layer = layer
        # `granular_muon` finds the matrices that it trains by this name.
        self.towers = encoder
        projected = _Projected(embedder, encoder.get_input_dim())
        self.tagger = CrfTagger(vocab, projected, encoder, namespace(layer), dropout=dropout)
        by_index = vocab.get_index_to_token_vocabulary(namespace(layer))
        self._labels = [by_index[index] for index in range(len(by_index))]
        if is_chunk_scheme(self._labels):
            # AllenNLP knows BIOES only by its other name.
            renamed = {i: name[0].translate(_AS_BIOUL) + name[1:] for i, name in by_index.items()}
            moves = allowed_transitions("BIOUL", renamed)
            self.tagger.crf = ConditionalRandomField(len(renamed), moves)
        self.metric = SyntaxMetric({layer: self._labels})

    @override(check_signature=False)
    def forward(
        self,
        tokens: TextFieldTensors,
        labels: dict[str, Tensor] | None = None,
        rows: list[Row] | None = None,
    ) -> dict[str, Any]:
        tags = labels[self._layer].clamp(min=0) if labels else None
        tagged = self.tagger(tokens, tags)
        output = {} if tags is None else {"loss": tagged["loss"] / len(tags)}
        if not self.training:
            paths = ([self._labels[tag] for tag in path] for path in tagged["tags"])
            output["analyses"] = [{self._layer: path} for path in paths]
            for row, analysis in zip(rows or [], output["analyses"], strict=False):
                self.metric.add_row(row, analysis)
        return output

    @override(check_signature=False)
    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        return self.metric.get_metric(reset)


class _Projected(TextFieldEmbedder):
    def __init__(self, embedder: TextFieldEmbedder, output_dim: int) -> None:
        super().__init__()
        self.embedder = embedder
        self.projection = nn.Linear(embedder.get_output_dim(), output_dim)

    @override
    def get_output_dim(self) -> int:
        return self.projection.out_features

    @override(check_signature=False)
    def forward(self, tokens: TextFieldTensors) -> Tensor:
        return self.projection(self.embedder(tokens))
