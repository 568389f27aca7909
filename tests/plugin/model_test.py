import math
from itertools import pairwise, product

import pytest
import torch
from allennlp.common.checks import ConfigurationError
from allennlp.common.testing import ModelTestCase
from allennlp.data.data_loaders import allennlp_collate
from allennlp.models.archival import load_archive

import granular_allennlp.plugin  # noqa: F401
from granular_allennlp.plugin.data.fields import Row, row_instance
from granular_allennlp.syntax.errors import InputError
from tests.support import CONFIGS, training_run


class TestConfigs(ModelTestCase):
    @pytest.mark.parametrize(
        "config",
        [*sorted(CONFIGS.glob("*.jsonnet")), *sorted(CONFIGS.glob("trees/*.jsonnet"))],
        ids=lambda p: p.stem,
    )
    def test_trains_saves_and_loads(self, config):
        # The sample has no crossing arcs, so this head has one label and nothing to learn.
        idle = {f"_heads.hexa@lifted_from.output.{name}" for name in ("weight", "bias")}
        self.ensure_model_can_train_save_and_load(
            config, gradients_to_ignore=idle, overrides='{"trainer.num_epochs": 1}'
        )


def batch_of(run, *rows):
    instances = [row_instance(Row(words.split(), layers, slice(None))) for words, layers in rows]
    example = next(run.trainer.data_loader.iter_instances())
    for instance in instances:
        instance["tokens"].token_indexers = example["tokens"].token_indexers
        instance.index_fields(run.model.vocab)
    return allennlp_collate(instances)


def negative_log_likelihood(head, scores, labels):
    crf = head.crf

    def total(path):
        moves = sum(crf.transitions[a, b] for a, b in pairwise(path))
        edges = crf.start_transitions[path[0]] + crf.end_transitions[path[-1]]
        return float(moves + edges + sum(scores[n, label] for n, label in enumerate(path)))

    paths = product(range(len(head.labels)), repeat=len(labels))
    partition = math.log(sum(math.exp(total(path)) for path in paths))
    return partition - total([head.labels.index(label) for label in labels])


@torch.no_grad()
def test_the_loss_is_equation_5_over_the_rows_that_have_each_layer(tmp_path):
    run = training_run("pos_sbd", tmp_path)
    model = run.model.eval()
    rows = [
        ("the ferry", {"xpos": ["DT", "NN"]}),
        ("so we left", {"boundary": ["COMMA", "O", "PERIOD"]}),
        ("rain", {"xpos": ["NN"], "boundary": ["PERIOD"]}),
    ]
    losses = {"xpos": [], "boundary": []}
    for row in rows:
        tokens = batch_of(run, row)["tokens"]
        inputs = model.project(model.embedder(tokens))
        for layer, scores in model.score(inputs, dict.fromkeys(inputs), row[1]).items():
            losses[layer] += [negative_log_likelihood(model.heads[layer], scores[0], row[1][layer])]
    expected = 0.6 * sum(losses["xpos"]) / 2 + 0.4 * sum(losses["boundary"]) / 2
    assert float(model(**batch_of(run, *rows))["loss"]) == pytest.approx(expected, rel=1e-5)


@torch.no_grad()
def test_crossed_towers_read_their_own_rows_and_take_only_their_own_loss(tmp_path):
    run = training_run("pos_sbd", tmp_path)
    model = run.model.eval()
    anchor = ("so we left", {"boundary": ["COMMA", "O", "PERIOD"]})

    def loss(*partner):
        batch = batch_of(run, anchor, partner)
        del batch["rows"]
        return float(model(**batch, reads={"sbd": slice(1), "pos": slice(1, None)})["loss"])

    tags = {"xpos": ["DT", "NN"]}
    assert loss("the ferry", tags) == loss("the ferry", tags | {"boundary": ["O", "O"]})
    # With no labels of its own, the partner still reaches the anchor through LGDS.
    assert loss("the ferry", {}) != loss("a dog", {})


@pytest.mark.parametrize("encoder", ["transformer", "bilstm"])
@torch.no_grad()
def test_a_sentence_scores_the_same_alone_and_in_any_batch(tmp_path, encoder):
    run = training_run("pos_chunk", tmp_path, f"{{encoder:: '{encoder}'}}")
    model = run.model.eval()

    def scores(*texts):
        tokens = batch_of(run, *((text, {}) for text in texts))["tokens"]
        mask = tokens["words"]["tokens"] > 0
        return model.score_rows(model.embedder(tokens), mask, ["chunk"])["chunk"]

    texts = [" ".join(["the", "unheard-of", "ferry"] * (n % 4) ** 3 + ["rain"]) for n in range(40)]
    for text, together in zip(texts, scores(*texts), strict=True):
        (alone,) = scores(text)
        torch.testing.assert_close(together[: len(alone)], alone, atol=1e-5, rtol=1e-4)


def test_a_label_never_seen_in_training_counts_as_wrong(tmp_path):
    run = training_run("pos_chunk", tmp_path)
    output = run.model.eval()(**batch_of(run, ("one", {"chunk": ["S-LST"]})))
    assert output["loss"] == 0
    assert run.model.get_metrics(reset=True) == {"chunk_f1": 0, "chunk_accuracy": 0}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ("{model+: {heads+: {ner: {tower: 'pos'}}}}", "no training row has that layer"),
        ("{model+: {heads+: {upos: {tower: 'tags'}}}}", "no tower is named 'tags'"),
        ("{model+: {towers+: {pos: super.pos[:1]}}}", "equally many encoders"),
        ("{sharing+:: {widths: [2]}}", "must be odd"),
        ("{pairing:: 'both'}", "pairing is one of"),
    ],
)
def test_a_bad_config_is_refused_before_training(tmp_path, changes, message):
    with pytest.raises(ConfigurationError, match=message):
        training_run("pos_sbd", tmp_path, changes)


def test_an_archive_of_a_later_format_is_refused(archive):
    model = load_archive(archive).model
    assert model.state_dict()["format_version"] == 1
    with pytest.raises(InputError, match="format 2"):
        model.load_state_dict(model.state_dict() | {"format_version": torch.tensor(2)})


def test_data_with_none_of_the_models_layers_is_refused(tmp_path):
    run = training_run("pos_sbd", tmp_path)
    run.model.eval()(**batch_of(run, ("one", {"chunk": ["S-NP"]})))
    with pytest.raises(InputError, match="none of the model's layers"):
        run.model.get_metrics(reset=True)


@torch.no_grad()
def test_a_fixed_tag_is_used_in_validation_and_must_be_a_known_one(tmp_path):
    def with_fixed(tag):
        head = f"{{type: 'dictionary', fixed: {{rain: '{tag}'}}}}"
        return training_run("pos_sbd", tmp_path / tag, f"{{model+: {{heads+: {{xpos+: {head}}}}}}}")

    run = with_fixed("DT")
    output = run.model.eval()(**batch_of(run, ("rain rain", {"xpos": ["DT", "NN"]})))
    assert output["analyses"][0]["xpos"] == ["DT", "DT"]
    assert run.model.get_metrics()["xpos_accuracy"] == 0.5
    with pytest.raises(ValueError, match="one of the layer's own"):
        with_fixed("WET")
