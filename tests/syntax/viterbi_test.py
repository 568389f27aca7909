from itertools import pairwise, product

import numpy as np
import pytest
import torch
from allennlp.modules.conditional_random_field.conditional_random_field import (
    is_transition_allowed,
)
from hypothesis import given
from hypothesis import strategies as st
from torchcrf import CRF

from granular_allennlp.syntax.decoders.viterbi import Viterbi

BIOES = ["O", "B-NP", "I-NP", "E-NP", "S-NP", "B-VP", "E-VP"]
seeds = st.integers(0, 10**6)


def random_decoder(labels, generator):
    transitions, first, last = (generator.normal(size=[len(labels)] * n) for n in (2, 1, 1))
    return Viterbi.from_crf(labels, transitions=transitions, first=first, last=last)


def is_legal(labels):
    """By AllenNLP's rules for BIOUL, which is BIOES under other letters."""
    parts = [({"E": "L", "S": "U"}.get(label[0], label[0]), label[1:]) for label in labels]
    moves = pairwise([("START", ""), *parts, ("END", "")])
    return all(is_transition_allowed("BIOUL", *a, *b) for a, b in moves)


@given(seed=seeds, length=st.integers(1, 4), labels=st.sampled_from([BIOES, ["DT", "NN", "-LRB-"]]))
def test_finds_the_best_legal_path_of_all(seed, length, labels):
    generator = np.random.default_rng(seed)
    decoder = random_decoder(labels, generator)
    scores = generator.normal(size=(length, len(labels))).astype(np.float32)

    def total(path):
        moves = sum(decoder.moves[a, b] for a, b in pairwise(path))
        edges = decoder.moves[-1, path[0]] + decoder.moves[path[-1], -1]
        return moves + edges + scores[range(length), path].sum()

    paths = product(range(len(labels)), repeat=length)
    legal = [p for p in paths if labels != BIOES or is_legal([labels[i] for i in p])]
    assert tuple(decoder.decode(scores, [length])) == max(legal, key=total)


@given(seed=seeds, lengths=st.lists(st.integers(1, 30), min_size=1, max_size=6))
def test_agrees_with_pytorch_crf_on_batches(seed, lengths):
    torch.manual_seed(seed)
    crf = CRF(9, batch_first=True).requires_grad_(False).double()
    crf.transitions.normal_()
    scores = torch.randn(len(lengths), max(lengths), 9)
    mask = torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]
    decoder = Viterbi.from_crf(
        list("abcdefghi"),
        transitions=crf.transitions.numpy(),
        first=crf.start_transitions.numpy(),
        last=crf.end_transitions.numpy(),
    )
    expected = [label for row in crf.decode(scores.double(), mask) for label in row]
    assert decoder.decode(scores[mask].numpy(), lengths).tolist() == expected


@given(seed=seeds, length=st.integers(1, 40))
def test_no_score_can_buy_an_illegal_move(seed, length):
    generator = np.random.default_rng(seed)
    scores = generator.normal(size=(length, len(BIOES))) * 1e9
    assert is_legal([BIOES[i] for i in random_decoder(BIOES, generator).decode(scores, [length])])


def test_empty_sequences_give_no_labels():
    decoder = random_decoder(BIOES, np.random.default_rng(0))
    assert decoder.decode(np.zeros((0, 7)), []).tolist() == []
    assert len(decoder.decode(np.zeros((2, 7)), [0, 2, 0])) == 2


@pytest.mark.parametrize(("shape", "lengths"), [((3, 7), [4]), ((3, 6), [3]), ((3, 7), [5, -2])])
def test_refuses_scores_that_do_not_fit(shape, lengths):
    with pytest.raises(ValueError, match="do not fit"):
        random_decoder(BIOES, np.random.default_rng(0)).decode(np.zeros(shape), lengths)
