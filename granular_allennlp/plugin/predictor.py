"""`allennlp predict` on raw text: the pipeline, with torch behind it."""

import json
import re
from collections.abc import Iterable
from typing import cast

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.common.util import JsonDict
from allennlp.data import Batch, DatasetReader, Instance
from allennlp.data.fields import TextField
from allennlp.models import Model
from allennlp.nn.util import get_text_field_mask, move_to_device
from allennlp.predictors import Predictor
from overrides import override

from granular_allennlp.formats.json_lines import sentence_objects
from granular_allennlp.pipeline.analyser import Analyser, Text
from granular_allennlp.pipeline.network import Scorer, Stage, layers_by_stage
from granular_allennlp.pipeline.pairs import Floats, Integers
from granular_allennlp.pipeline.rows import GROUP_WORDS, in_batches
from granular_allennlp.plugin.data.fields import RunningTextField, row_of
from granular_allennlp.plugin.data.readers import GranularReader
from granular_allennlp.plugin.model import GranularModel
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import BOUNDARY


class TorchNetwork:
    """A trained model as a `pipeline.network.Network`."""

    group_words = GROUP_WORDS

    def __init__(self, model: GranularModel, reader: GranularReader) -> None:
        self._model = model
        self._reader = reader
        self.windows = reader.windows
        self.decoders = model.decoders()

    def read(self, words: list[str]) -> Scorer:
        def scorer(stage: Stage, starts: Integers, lengths: Integers) -> dict[str, Floats]:
            def score(rows: list[int]) -> dict[str, Floats]:
                texts = (words[starts[row] : starts[row] + lengths[row]] for row in rows)
                return self._score(texts, layers_by_stage(self.decoders)[stage])

            return in_batches(score, lengths, padding=True)

        return scorer

    @torch.no_grad()
    def _score(self, rows: Iterable[list[str]], layers: list[str]) -> dict[str, Floats]:
        model, batch = self._model, Batch(map(self._reader.text_to_instance, rows))
        for instance in batch:
            self._reader.apply_token_indexers(instance)
        batch.index_instances(model.vocab)
        tokens = move_to_device(batch.as_tensor_dict()["tokens"], model.format_version.device)
        with model.precision():
            scores = model.score_rows(model.embedder(tokens), get_text_field_mask(tokens), layers)
        return {layer: values.float().numpy(force=True) for layer, values in scores.items()}


@Predictor.register("granular")
class GranularPredictor(Predictor):
    """Takes a line of plain text, `{"text": ...}` or `{"tokens": ...}`; gives `{"sentences": ...}`.

    `analyser` offers the same interface as `granular_allennlp.load` gives for a bundle.
    """

    def __init__(self, model: Model, dataset_reader: DatasetReader, frozen: bool = True) -> None:
        super().__init__(model, dataset_reader, frozen)
        if not (isinstance(model, GranularModel) and isinstance(dataset_reader, GranularReader)):
            raise ConfigurationError(
                "this predictor needs the granular model and a granular_ reader"
            )
        self.analyser = Analyser(TorchNetwork(model, dataset_reader))

    def predict(self, text: str) -> JsonDict:
        return self.predict_json({"text": text})

    @override
    def load_line(self, line: str) -> JsonDict:
        # AllenNLP leaves a file's byte-order mark in its first line.
        text = line.removeprefix("\N{BYTE ORDER MARK}").rstrip("\r\n")
        if not re.match(r'\s*\{\s*"', text):
            return {"text": text}
        try:
            return json.loads(text)
        except (json.JSONDecodeError, RecursionError) as error:
            raise InputError(
                f"the line that starts {text[:60]!r} is not valid JSON: {error}"
            ) from None

    @override
    def predict_json(self, inputs: JsonDict) -> JsonDict:
        return self.predict_batch_json([inputs])[0]

    @override(check_signature=False)
    def predict_batch_json(self, inputs: list[JsonDict]) -> list[JsonDict]:
        return self._analyse(map(_text_of_json, inputs))

    @override
    def predict_instance(self, instance: Instance) -> JsonDict:
        return self.predict_batch_instance([instance])[0]

    @override(check_signature=False)
    def predict_batch_instance(self, instances: list[Instance]) -> list[JsonDict]:
        return self._analyse(map(_text_of_instance, instances))

    def _analyse(self, texts: Iterable[Text]) -> list[JsonDict]:
        return [
            {"sentences": list(map(json.loads, sentence_objects(document)))}
            for document in self.analyser.pipe(texts)
        ]


def _text_of_json(inputs: JsonDict) -> Text:
    match inputs:
        case {"text": str(text)} | {"sentence": str(text)} | {"tokens": list(text)}:
            return text
    raise InputError(
        f'a JSON input needs a string as "text" or a list as "tokens": {json.dumps(inputs)[:60]}'
    )


def _text_of_instance(instance: Instance) -> Text:
    if isinstance(text := instance.get("text"), RunningTextField):
        return text.metadata
    if "rows" not in instance:
        return cast(TextField, instance["tokens"]).human_readable_repr()
    row = row_of(instance)
    return " ".join(row.words[row.scored]) if BOUNDARY in row.layers else row.words
