import gc
import json
import math
from collections import Counter

import pytest
import torch
from allennlp.common.checks import ConfigurationError

from granular_allennlp.plugin.data.fields import Row, row_of
from granular_allennlp.plugin.data.pairing import Pairing, RowKind, cross_entropies, plan_pairings
from tests.support import train, training_run

SMALL = "{width:: 16, batch_size:: 8, dropout:: 0.5}"


def attached(folder, changes="{}", name="pos_chunk"):
    run = training_run(name, folder, f"{SMALL} + {changes}")
    run.trainer.data_loader.attach(run.model)
    return run.model, run.trainer.data_loader


def softmax(values):
    return [math.exp(value) / sum(map(math.exp, values)) for value in values]


def equation_11(anchor, candidate):
    """For two lists of states: the candidate is cut, or padded with zeros, to the anchor."""
    total = 0
    for k, state in enumerate(anchor):
        other = candidate[k] if k < len(candidate) else [0] * len(state)
        total -= sum(p * math.log(q) for p, q in zip(softmax(state), softmax(other), strict=True))
    return total


@pytest.mark.parametrize("longest", [2, 5, 9])
def test_costs_are_equation_11(longest):
    torch.manual_seed(longest)
    anchors, candidates = torch.randn(3, 5, 4), torch.randn(3, 2, longest, 4)
    anchor_mask = torch.arange(5) < torch.tensor([5, 1, 3])[:, None]
    candidate_mask = torch.arange(longest) < torch.randint(1, longest + 1, (3, 2, 1))
    expected = [
        [
            equation_11(anchors[a][anchor_mask[a]].tolist(), states[mask].tolist())
            for states, mask in zip(candidates[a], candidate_mask[a], strict=True)
        ]
        for a in range(3)
    ]
    found = cross_entropies(anchors, anchor_mask, candidates, candidate_mask)
    torch.testing.assert_close(found, torch.tensor(expected))


def test_the_loader_picks_the_true_argmin_and_follows_the_model(tmp_path):
    model, loader = attached(tmp_path)
    rows = list(map(row_of, loader.iter_instances()))
    calls, choose = [], loader.choose_partners

    def record(anchors, candidates, pairing):
        calls.append((anchors, candidates))
        return choose(anchors, candidates, pairing)

    def states(row, tower):
        with torch.no_grad():
            found = model.eval().first_states(loader._tokens((row,)), tower)[0][0].tolist()
        model.train()
        return found

    loader.choose_partners = record
    checked = 0
    for batch in loader:
        assert model.training
        if calls:
            anchors, candidates = calls.pop()
            for anchor, drawn, partner in zip(
                anchors, candidates, batch["rows"][len(anchors) :], strict=True
            ):
                costs = [equation_11(states(anchor, "pos"), states(c, "chunk")) for c in drawn]
                assert len(costs) == 4
                chosen = next(n for n, row in enumerate(drawn) if rows[row] is partner)
                assert costs[chosen] == pytest.approx(min(costs), abs=1e-4)
                checked += 1
        # The next batch must be chosen with these new weights.
        for parameter in model.parameters():
            parameter.data.add_(torch.randn_like(parameter) * 0.3)
    assert checked == 96


def test_choosing_takes_one_pass_a_tower_without_gradient_dropout_or_metrics(tmp_path):
    model, loader = attached(tmp_path)
    passes = []
    model.embedder.register_forward_hook(
        lambda module, _, out: passes.append((len(out), out.requires_grad, module.training))
    )
    next(batch for batch in loader if len(batch["rows"]) == 16)
    assert passes == [(8, False, False), (32, False, False)]
    assert model.get_metrics() == {}


@pytest.mark.parametrize("pairing", ["shared", "crossed", "off"])
def test_only_the_corpus_that_lacks_a_task_is_paired(tmp_path, pairing):
    _, loader = attached(tmp_path, f"{{pairing:: '{pairing}'}}")
    batches = list(loader)
    assert len(batches) == len(loader)
    for batch in batches:
        corpora = [row.corpus for row in batch["rows"]]
        is_paired = corpora[0] == "gum" and pairing != "off"
        assert corpora == (
            ["gum"] * 8 + ["conll2000"] * 8 if is_paired else corpora[:1] * len(corpora)
        )
        reads = {"pos": slice(8), "chunk": slice(8, None)}
        assert batch.get("reads") == (reads if is_paired and pairing == "crossed" else None)


def test_one_candidate_is_a_random_pair_and_never_asks_the_model(tmp_path):
    model, loader = attached(tmp_path, "{num_candidates:: 1}")
    model.first_states = None
    partners = {id(row) for batch in loader for row in batch["rows"][8:]}
    assert len(partners) > 40


def test_with_no_corpus_that_has_both_each_is_the_anchor_in_turn():
    rows = [RowKind(layer, frozenset([layer])) for layer in ("xpos", "chunk", "chunk")]
    assert plan_pairings(rows, {"pos": ["xpos"], "chunk": ["chunk"]}) == {
        "xpos": Pairing("pos", "chunk", [1, 2]),
        "chunk": Pairing("chunk", "pos", [0]),
    }


def test_limited_epochs_work_through_the_whole_corpus(tmp_path):
    _, loader = attached(tmp_path, "{pairing:: 'off', data_loader+: {rows_per_epoch: {gum: 64}}}")
    seen = Counter(
        id(row)
        for _ in range(3)
        for batch in loader
        for row in batch["rows"]
        if row.corpus == "gum"
    )
    assert list(seen.values()) == [2] * 96


def test_unattached_it_gives_every_row_once(tmp_path):
    loader = training_run("pos_sbd", tmp_path, "{ted_windows:: 1}").trainer.data_loader
    found = [id(row) for batch in loader for row in batch["rows"]]
    assert sorted(found) == sorted(id(row_of(instance)) for instance in loader.iter_instances())


@pytest.mark.parametrize("name", ["pos_sbd", "trees/disjoint"])
def test_rows_on_disk_give_the_same_batches_and_none_stays_in_memory(tmp_path, name):
    def rows_in_memory():
        gc.collect()
        return sum(type(thing) is Row for thing in gc.get_objects())

    def epoch(loader):
        return [(batch.pop("rows"), batch) for batch in loader]

    spool = f"data_loader+: {{spool_directory: {json.dumps(str(tmp_path / 'spool'))}}}"
    before = rows_in_memory()
    _, on_disk = attached(tmp_path, f"{{{spool}, validation_data_path:: null}}", name)
    assert rows_in_memory() <= before
    _, in_memory = attached(tmp_path, name=name)
    for (rows, found), (same, expected) in zip(epoch(on_disk), epoch(in_memory), strict=True):
        assert rows == same
        torch.testing.assert_close(found, expected)
    assert not list((tmp_path / "spool").iterdir())


def test_training_without_the_callback_is_refused(tmp_path):
    with pytest.raises(ConfigurationError, match=r"trainer\.callbacks"):
        train("pos_chunk", tmp_path, "{trainer+: {callbacks: []}}")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ("{data_loader+: {rows_per_epoch: {gumm: 1}}}", "'gumm', which is not a corpus"),
        ("{data_loader+: {tasks+: {pos: ['xpoz']}}}", "no head for 'xpoz'"),
        ("{widths:: {pos: 16, chunk: 32}}", "equal width"),
    ],
)
def test_settings_that_would_not_take_effect_are_refused(tmp_path, changes, message):
    with pytest.raises(ConfigurationError, match=message):
        attached(tmp_path, changes)
