"""An LSTM whose weights another LSTM generates, after Chen et al. (2018)."""

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.modules import Seq2SeqEncoder
from torch import Tensor, nn

from granular_allennlp.plugin.modules.encoders import SizedEncoder, reverse_rows


@Seq2SeqEncoder.register("granular_meta_lstm")
class MetaLstmEncoder(SizedEncoder):
    """A BiLSTM whose gates at each word are `P diag(z) Q [x; h] + B z`, with `z` of size `rank`.

    The last `meta_dim` features of its input are the states of the meta BiLSTM, which the tasks
    share through the model's `state_inputs`; `x` is the rest. Each direction's `z` is a linear
    function of the meta state of that direction.
    """

    def __init__(self, input_dim: int, output_dim: int, meta_dim: int, rank: int = 40) -> None:
        super().__init__(input_dim, output_dim)
        if output_dim % 2 or meta_dim % 2 or not 0 < meta_dim < input_dim:
            raise ConfigurationError(
                "a Meta-LSTM's output_dim and meta_dim must be even, and meta_dim below input_dim"
            )
        self._parts = [input_dim - meta_dim, meta_dim // 2, meta_dim // 2]
        self.directions = nn.ModuleList(
            _Direction(input_dim - meta_dim, output_dim // 2, meta_dim // 2, rank) for _ in range(2)
        )

    def forward(self, inputs: Tensor, mask: Tensor | None = None) -> Tensor:
        words, meta_forwards, meta_backwards = inputs.split(self._parts, -1)
        forwards, backwards = self.directions
        mirrored = backwards(reverse_rows(words, mask), reverse_rows(meta_backwards, mask))
        return torch.cat([forwards(words, meta_forwards), reverse_rows(mirrored, mask)], -1)


class _Direction(nn.Module):
    def __init__(self, input_dim: int, state_dim: int, meta_dim: int, rank: int) -> None:
        super().__init__()
        self.z = nn.Linear(meta_dim, rank)
        # So that training starts from an ordinary low-rank LSTM, not from weights near zero.
        nn.init.ones_(self.z.bias)
        self.q_input = nn.Linear(input_dim, rank, bias=False)
        self.q_state = nn.Linear(state_dim, rank, bias=False)
        self.p = nn.Linear(rank, 4 * state_dim, bias=False)
        self.b = nn.Linear(rank, 4 * state_dim, bias=False)

    def forward(self, words: Tensor, meta: Tensor) -> Tensor:
        z = self.z(meta)
        # The part of the gates that does not wait for the last state.
        known = self.p(z * self.q_input(words)) + self.b(z)
        state = cell = known.new_zeros(words.size(0), self.q_state.in_features)
        states = []
        for gates, scale in zip(known.unbind(1), z.unbind(1), strict=True):
            gates = gates + self.p(scale * self.q_state(state))
            admit, keep, candidate, emit = gates.chunk(4, -1)
            cell = keep.sigmoid() * cell + admit.sigmoid() * candidate.tanh()
            state = emit.sigmoid() * cell.tanh()
            states.append(state)
        return torch.stack(states, 1)
