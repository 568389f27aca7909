import pytest
import torch
from allennlp.common import Lazy
from torch import nn

from granular_allennlp.plugin.modules.embedders import CharacterEmbedder
from granular_allennlp.plugin.modules.encoders import BiLstmEncoder, TransformerEncoder
from granular_allennlp.plugin.modules.sharing import Lgds
from granular_allennlp.plugin.modules.towers import Towers

LENGTHS = [6, 1, 4]
MASK = torch.arange(6) < torch.tensor(LENGTHS)[:, None]


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)
    with torch.no_grad():
        yield


def lgds_by_the_equations(module, T, H):
    """Eq. 6-10 for one sentence, a word at a time."""
    U, e = module.biaffine.weight.T, module.biaffine.bias
    outputs = []
    for i in range(len(T)):
        filtered = []
        for convolution in module.convolutions:
            width = convolution.kernel_size[1]
            total = convolution.bias
            for k in range(width):
                if 0 <= (j := i + k - width // 2) < len(H):
                    total = total + convolution.weight[:, :, 0, k] @ H[j]
            filtered.append(total)
        K = torch.tanh(module.local.weight @ torch.cat(filtered).relu() + module.local.bias)
        S = torch.stack([T[i] @ U @ H[j] + H[j] @ e for j in range(len(H))])
        B = torch.tanh(sum(S[j].exp() / S.exp().sum() * H[j] for j in range(len(H))))
        outputs.append(module.output.weight @ torch.cat([T[i], K + B]) + module.output.bias)
    return torch.stack(outputs)


def test_lgds_is_equations_6_to_10_and_ignores_padding():
    module = Lgds(own_dim=5, neighbour_dim=3, num_filters=2)
    own, neighbour = torch.randn(3, 6, 5), torch.randn(3, 6, 3)
    found = module(own, neighbour, MASK)
    for row, n in enumerate(LENGTHS):
        expected = lgds_by_the_equations(module, own[row, :n], neighbour[row, :n])
        torch.testing.assert_close(found[row, :n], expected)


def test_towers_are_equations_1_and_2():
    stacks = {name: [BiLstmEncoder(4, 4) for _ in range(3)] for name in "pc"}
    towers = Towers(7, stacks, Lazy(Lgds), dropout=0)
    inputs = towers.project(torch.randn(1, 5, 7))
    H = {name: stacks[name][0](inputs[name]) for name in "pc"}
    for i in (1, 2):
        T = {name: stacks[name][i](H[name]) for name in "pc"}
        H = {
            own: towers.named[own].sharing[i - 1](T[own], H[other], None)
            for own, other in ("pc", "cp")
        }
    masks = dict.fromkeys("pc")
    torch.testing.assert_close(towers(inputs, masks, ["p", "c"]), H)
    torch.testing.assert_close(towers(inputs, masks, ["c"]), {"c": H["c"]})


def test_the_bilstm_is_torchs_on_packed_rows():
    ours, theirs = BiLstmEncoder(3, 8), nn.LSTM(3, 4, bidirectional=True, batch_first=True)
    backwards = {f"{name}_reverse": value for name, value in ours._backwards.state_dict().items()}
    theirs.load_state_dict(ours._forwards.state_dict() | backwards)
    inputs = torch.randn(3, 6, 3)
    packed = nn.utils.rnn.pack_padded_sequence(inputs, LENGTHS, True, enforce_sorted=False)
    expected, _ = nn.utils.rnn.pad_packed_sequence(theirs(packed)[0], batch_first=True)
    torch.testing.assert_close(ours(inputs, MASK)[MASK], expected[MASK])
    torch.testing.assert_close(ours(inputs), theirs(inputs)[0])


def test_the_transformer_is_torchs_layer():
    ours = TransformerEncoder(8, num_heads=2, feedforward_dim=5, dropout=0)
    theirs = nn.TransformerEncoderLayer(8, 2, 5, dropout=0, batch_first=True)
    for mine, other in zip(ours.parameters(), theirs.parameters(), strict=True):
        other.copy_(mine.normal_())
    inputs = torch.randn(3, 6, 8)
    expected = theirs(inputs, src_key_padding_mask=~MASK)
    torch.testing.assert_close(ours(inputs, MASK)[MASK], expected[MASK], atol=1e-4, rtol=1e-4)


def test_positions_make_word_order_matter():
    inputs = torch.randn(1, 5, 8)
    for add_positions in (False, True):
        encoder = TransformerEncoder(8, dropout=0, add_positions=add_positions)
        is_blind = torch.allclose(encoder(inputs.flip(1)).flip(1), encoder(inputs), atol=1e-5)
        assert is_blind != add_positions


def test_embedding_each_spelling_once_changes_nothing():
    embedder = CharacterEmbedder()
    spellings = torch.randint(2, (5, 16), dtype=torch.uint8)
    spellings[0, :8] = spellings[1, :8]
    spellings[2, 8:] = spellings[3, 8:]
    batch = spellings[torch.randint(5, (4, 9))]
    alone = [embedder(word[None, None])[0, 0] for word in batch.flatten(0, 1)]
    torch.testing.assert_close(embedder(batch).flatten(0, 1), torch.stack(alone))
