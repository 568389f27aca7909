"""Models that give trees, from their configs to their bundles."""

import json

import numpy as np
import pytest
import torch
from allennlp.predictors import Predictor

from granular_allennlp import load
from granular_allennlp.cli.main import main
from granular_allennlp.formats import brackets
from granular_allennlp.pipeline.decoding import decode
from granular_allennlp.plugin.data.fields import row_of
from granular_allennlp.plugin.modules.pair_heads import ArcHead, SpanHead
from granular_allennlp.syntax.decoders.arcs import best_heads
from granular_allennlp.syntax.decoders.spans import best_spans
from granular_allennlp.syntax.decoders.viterbi import Viterbi
from granular_allennlp.syntax.encodings.layers import is_encoded
from tests.support import FIXTURES, STORY, parses, source, train, training_run
from tests.syntax import trees

SMALL = "{input_dim:: 48, width:: 48, num_layers:: 1, dropout:: 0, batch_size:: 8}"
SMALL += "{model+: {bfloat16: false}}"
SAMPLE = FIXTURES / "train"


@pytest.mark.parametrize("config", ["dmtl", "tetra_hexa", "pairs"])
def test_a_parser_learns_exports_and_scores_the_same_everywhere(tmp_path, capsys, config):
    changes = "{num_epochs:: 20, learning_rate:: 0.008, validation_data_path: $.train_data_path}"
    optimizer = "adamw + {trainer+: {learning_rate_scheduler+: {warmup_steps: 5}}}"
    archive = train(f"trees/{config}", tmp_path, f"{SMALL} + {optimizer} + {changes}")
    trained = json.loads((archive.parent / "metrics.json").read_text())
    bundle, output = str(tmp_path / "bundle"), str(tmp_path / "out.jsonl")
    assert main(["export", str(archive), bundle]) == 0
    text = STORY + "\n\nGo\n\n" + "the ferry " * 200
    assert parses(load(bundle)(text)) == parses(Predictor.from_path(archive).analyser(text))

    main(["parse", str(SAMPLE), "--model", bundle, "--format", "json", "--output", output])
    for gold, options, measure, metric in [
        ("sample.conllu", [], "las", "las_punct_nosubtypes"),
        ("sample.conllu", ["--no-punctuation", "--subtypes"], "las", "las_nopunct_subtypes"),
        ("sample.ptb", [], "brackets", "brackets_f1"),
    ]:
        capsys.readouterr()
        main(["score", str(SAMPLE / gold), output, "--json", *options])
        score = json.loads(capsys.readouterr().out)[measure]
        assert score == pytest.approx(100 * trained[f"best_validation_{metric}"], abs=0.01)
        assert score > 50


@pytest.mark.parametrize(
    "config", ["ss_dependencies", "ss_constituents", "smtl3_dependencies", "tetra_hexa", "pairs"]
)
def test_an_untrained_model_still_gives_valid_trees(tmp_path, config):
    run = training_run(f"trees/{config}", tmp_path, SMALL)
    with torch.no_grad():
        for parameter in run.model.parameters():
            parameter.normal_()
        analyses = run.model.eval()(**next(iter(run.trainer._validation_data_loader)))["analyses"]
    for found in analyses:
        assert found.keys() & {"dependencies", "constituents"}
        if "dependencies" in found:
            assert trees.is_dependency_tree(found["dependencies"])
        if "constituents" in found:
            assert trees.is_constituency_tree(found["constituents"], len(found["upos"]))


@pytest.mark.parametrize("config", ["ss_dependencies", "ss_constituents", "dmtl", "tetra_hexa"])
def test_the_labels_that_a_model_trains_on_decode_to_the_gold_trees(tmp_path, config):
    run = training_run(f"trees/{config}", tmp_path, SMALL)
    rows = list(map(row_of, run.trainer.data_loader.iter_instances()))
    decoders, scores = {}, {}
    for layer, head in run.model.heads.items():
        decoders[layer] = Viterbi(head.labels)
        ids = [head.labels.index(label) for row in rows for label in row.layers[layer]]
        scores[layer] = np.eye(len(head.labels), dtype=np.float32)[ids]
    lengths = np.array([len(row.words) for row in rows])
    decoded = decode(decoders, scores, lengths)
    assert not any(map(is_encoded, decoded.layers))
    if config != "ss_dependencies":
        found = [sentence["constituents"] for sentence in decoded.by_sentence(lengths)]
        assert found == [row.parsed.tree for row in rows]
    if config != "ss_constituents":
        assert decoded.heads == [head for row in rows for head in row.parsed.heads]


@torch.no_grad()
def test_the_parser_reads_predicted_tags_and_never_gold_ones(tmp_path):
    run = training_run("trees/smtl_constituents", tmp_path, SMALL)
    model, batch = run.model.eval(), next(iter(run.trainer._validation_data_loader))

    def loss():
        labels = {layer: ids for layer, ids in batch["labels"].items() if is_encoded(layer)}
        return model(batch["tokens"], labels)["loss"]

    before = loss()
    assert model(**batch)["analyses"] == model(batch["tokens"])["analyses"]
    model.heads["upos"].output.bias[0] += 100
    assert loss() != before


@torch.no_grad()
def test_pair_losses_do_not_depend_on_padding(tmp_path):
    run = training_run("trees/pairs", tmp_path, SMALL)
    loader, model = run.trainer.data_loader, run.model.eval()
    rows = tuple(range(12))
    alone = sum(model(**loader._collate((row,)))["loss"] for row in rows) / len(rows)
    torch.testing.assert_close(model(**loader._collate(rows))["loss"], alone)


def test_auxiliary_trees_are_weighted_and_left_out_of_analyses(tmp_path):
    model = training_run("trees/dmtl_aux_constituents", tmp_path, SMALL).model
    assert model.heads["relative-pos@relation"].weight == 0.1
    assert not any("relative-pos" in layer for layer in model.decoders())


def test_disjoint_treebanks_are_each_the_anchor_in_turn(tmp_path):
    run = training_run("trees/disjoint", tmp_path, SMALL)
    run.trainer.data_loader.attach(run.model)
    orders = {tuple(row.corpus for row in batch["rows"][::8]) for batch in run.trainer.data_loader}
    assert orders >= {("ewt", "masc"), ("masc", "ewt")}


def test_the_learning_rate_follows_the_paper(tmp_path):
    trainer = training_run("trees/dmtl", tmp_path, SMALL).trainer
    rates = []
    for _ in range(3):
        rates.append(trainer.optimizer.param_groups[0]["lr"])
        trainer._learning_rate_scheduler.step()
    assert rates == pytest.approx([0.02, 0.02 / 1.05, 0.02 / 1.1])


@pytest.mark.parametrize(
    ("heads", "message"),
    [
        ("{'relative-pos@relation':: null}", "must hold each of offset, head_tag, relation once"),
        ("{dependencies: {type: 'biaffine', tower: 'parser'}}", "2 sets of heads give"),
        ("{xpos+: {type: 'spans'}}", "cannot give the layer 'xpos'"),
        ("{'tetra@words': {tower: 'parser'}}", "the columns of tetra are word, gap"),
    ],
)
def test_heads_that_cannot_give_one_tree_are_refused(tmp_path, heads, message):
    with pytest.raises(Exception, match=message):
        training_run("trees/dmtl", tmp_path, SMALL + f"{{model+: {{heads+: {heads}}}}}")


def test_a_sentence_of_2000_words_gets_both_trees(analyser):
    (sentence,) = analyser(STORY.split()[:40] * 50).sentences
    assert trees.is_dependency_tree([token.head for token in sentence.tokens])
    assert len(next(brackets.read(source(sentence.tree))).words) == 2000


@pytest.mark.parametrize("length", [1, 2, 9, 40])
@torch.no_grad()
def test_the_compiled_decoders_choose_by_the_scores_that_torch_trains(length):
    torch.manual_seed(length)
    settings = {"labels": list("ABCDE"), "widths": {"t": 4}, "tower": "t", "pair_dim": 6}
    arcs, spans = ArcHead(label_dim=7, **settings), SpanHead(label_dim=7, **settings)
    vectors, words, lengths = torch.randn(1, length, 26), torch.arange(length), np.array([length])

    def names(head, first, second):
        ids = head.label_scores(vectors, 0 * first, first, second).argmax(1)
        return [head.labels[id_] for id_ in ids]

    arcs.distance_bias.normal_()
    heads = torch.tensor(best_heads(arcs.pair_scores(vectors)[0].numpy(), projective=False))
    expected = heads.tolist(), names(arcs, words, torch.where(heads > 0, heads - 1, words))
    assert arcs.decoder().decode(vectors[0].numpy(), lengths) == expected

    spans.distance_bias.normal_()[24] += 9 * (length == 1)
    first, last = torch.tensor(best_spans(spans.pair_scores(vectors)[0].numpy())).T
    expected = zip(first.tolist(), (last + 1).tolist(), names(spans, first, last), strict=True)
    assert spans.decoder().decode(vectors[0].numpy(), lengths).tree(0, length) == list(expected)
