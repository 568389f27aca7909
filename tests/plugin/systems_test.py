"""The baselines and ablations in `training_config/systems/`."""

import json

import pytest
import torch
from allennlp.common.checks import ConfigurationError
from allennlp.models.archival import load_archive
from allennlp.predictors import Predictor
from torch import nn

from granular_allennlp import load
from granular_allennlp.cli.main import main
from granular_allennlp.plugin.modules.meta_lstm import MetaLstmEncoder
from granular_allennlp.plugin.modules.sharing import Gated
from granular_allennlp.syntax.chunks import bioes_from_spans, spans_from_labels
from tests.support import CONFIGS, STORY, analysis, train, training_run

SMALL = "{width:: 16, num_blocks:: 1, num_epochs:: 1, encoder:: 'bilstm'}"
LENGTHS = [5, 1, 3]
MASK = torch.arange(5) < torch.tensor(LENGTHS)[:, None]


def system(name, argument=None):
    call = "" if argument is None else f"({json.dumps(str(argument))})"
    return f"{SMALL} + (import {json.dumps(f'{CONFIGS}/systems/{name}.libsonnet')}){call}"


@torch.no_grad()
def test_the_gate_blends_a_candidate_with_the_own_state():
    torch.manual_seed(0)
    gate, own, neighbour = Gated(4, 3), torch.randn(3, 5, 4), torch.randn(3, 5, 3)
    for found, h, x in zip(
        gate(own, neighbour, MASK)[MASK], own[MASK], neighbour[MASK], strict=True
    ):
        reset, update = (part(torch.cat([h, x])).sigmoid() for part in (gate.reset, gate.update))
        candidate = gate.candidate(torch.cat([h, reset * x])).tanh()
        torch.testing.assert_close(found, (1 - update) * h + update * candidate)


def generated_lstm(direction, words, metas):
    """Torch's cell, with its weights made anew at each word."""
    cell, state, states = nn.LSTMCell(4, 3), None, []
    for word, meta in zip(words, metas, strict=True):
        z = direction.z(meta)
        cell.weight_ih.copy_(direction.p.weight @ z.diag() @ direction.q_input.weight)
        cell.weight_hh.copy_(direction.p.weight @ z.diag() @ direction.q_state.weight)
        cell.bias_ih.copy_(direction.b.weight @ z)
        cell.bias_hh.zero_()
        state = cell(word, state)
        states.append(state[0])
    return torch.stack(states)


@torch.no_grad()
def test_the_meta_lstm_is_an_lstm_with_generated_weights():
    torch.manual_seed(0)
    encoder, inputs = MetaLstmEncoder(8, 6, meta_dim=4, rank=2), torch.randn(3, 5, 8)
    for found, row, length in zip(encoder(inputs, MASK), inputs, LENGTHS, strict=True):
        words, ahead, behind = row[:length].split([4, 2, 2], -1)
        forwards = generated_lstm(encoder.directions[0], words, ahead)
        backwards = generated_lstm(encoder.directions[1], words.flip(0), behind.flip(0)).flip(0)
        torch.testing.assert_close(found[:length], torch.cat([forwards, backwards], -1))


@pytest.mark.parametrize(
    ("name", "reached"),
    [
        ("aux", {"xpos": {"pos"}, "chunk": {"pos", "chunk"}}),
        ("gated", {"xpos": {"pos", "chunk"}, "chunk": {"pos", "chunk"}}),
        ("meta_lstm", {"xpos": {"meta", "pos"}, "chunk": {"meta", "chunk"}}),
        ("hard_sharing", {"xpos": {"shared"}, "chunk": {"shared"}}),
    ],
)
def test_each_head_trains_the_towers_that_its_system_links_it_to(tmp_path, name, reached):
    model = training_run("pos_chunk", tmp_path, system(name)).model
    embeddings = torch.randn(3, 5, model.embedder.get_output_dim())
    for layer, towers in reached.items():
        model.zero_grad()
        model.score_rows(embeddings, MASK, [layer])[layer].sum().backward()
        named = model.towers.named.items()
        assert {n for n, tower in named if tower.projection.weight.grad is not None} == towers


@pytest.mark.parametrize("name", ["aux", "gated"])
def test_a_bundle_gives_its_archives_labels(tmp_path, name):
    archive = train("pos_chunk", tmp_path, system(name))
    assert main(["export", str(archive), str(tmp_path / "bundle")]) == 0
    expected = analysis(Predictor.from_path(archive).analyser(STORY))
    assert analysis(load(tmp_path / "bundle")(STORY)) == expected


@pytest.mark.parametrize(("pair", "corpus"), [("pos_chunk", "conll2000"), ("pos_sbd", "gum")])
def test_parallel_only_reads_the_corpus_that_has_both_tasks(tmp_path, pair, corpus):
    loader = training_run(pair, tmp_path, system("parallel_only")).trainer.data_loader
    assert {row.corpus for batch in loader for row in batch["rows"]} == {corpus}


def test_finetuning_starts_from_one_tower_and_keeps_each_words_vector(tmp_path):
    archive = train("pos_sbd", tmp_path / "first", system("single_task", "sbd"))
    first = load_archive(archive).model
    second = training_run("pos_sbd", tmp_path, system("finetune", archive.parent)).model
    old, new = first.state_dict(), second.state_dict()
    table = "embedder.token_embedder_words.weight"
    assert len(new[table]) > len(old[table])
    for word, row in first.vocab.get_token_to_index_vocabulary("words").items():
        assert new[table][second.vocab.get_token_index(word, "words")].equal(old[table][row])
    assert all(new[name].equal(old[name]) for name in old.keys() - {table})


def test_the_baseline_is_as_large_as_our_tagger_and_gives_legal_chunks(tmp_path):
    run = training_run("pos_chunk", tmp_path, system("crf_tagger", "chunk"))
    ours = training_run("pos_chunk", tmp_path, system("single_task", "chunk")).model
    sizes = {sum(p.numel() for p in m.parameters() if p.requires_grad) for m in (run.model, ours)}
    assert len(sizes) == 1
    batch = next(iter(run.trainer._validation_data_loader))
    for found in run.model.eval()(**batch)["analyses"]:
        labels = found["chunk"]
        assert bioes_from_spans(spans_from_labels(labels), len(labels)) == labels
    assert run.model.get_metrics(reset=True).keys() == {"chunk_f1", "chunk_accuracy"}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ("{model+: {state_inputs: {chunk: 'tags'}}}", "no tower is named 'tags'"),
        ("{model+: {state_inputs+: {pos: 'chunk'}}}", "cannot read another"),
        ("{sharing:: {type: 'gated'}}", "cannot be used with sharing"),
        ("{model+: {state_inputs: {pos: 'chunk'}}}", "no room for its embeddings"),
    ],
)
def test_bad_links_between_towers_are_refused(tmp_path, changes, message):
    with pytest.raises(ConfigurationError, match=message):
        training_run("pos_chunk", tmp_path, system("aux") + changes)
