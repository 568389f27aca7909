"""Encoders for the towers. With no mask, every position is a word."""

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.modules import Seq2SeqEncoder
from torch import Tensor, nn


class SizedEncoder(Seq2SeqEncoder):
    def __init__(self, input_dim: int, output_dim: int) -> None:
        super().__init__()
        self._input_dim, self._output_dim = input_dim, output_dim

    def get_input_dim(self) -> int:
        return self._input_dim

    def get_output_dim(self) -> int:
        return self._output_dim

    def is_bidirectional(self) -> bool:
        return True


@Seq2SeqEncoder.register("granular_bilstm")
class BiLstmEncoder(SizedEncoder):
    """One BiLSTM layer, `output_dim` wide over both directions.

    AllenNLP's `lstm` packs its input, which shuts out torch's fast CPU kernel. This one reverses
    each row within its own length instead, so that padding comes last in both directions.
    """

    def __init__(self, input_dim: int, output_dim: int) -> None:
        super().__init__(input_dim, output_dim)
        if output_dim % 2:
            raise ConfigurationError(f"a BiLSTM's output_dim must be even, not {output_dim}")
        self._forwards = nn.LSTM(input_dim, output_dim // 2, batch_first=True)
        self._backwards = nn.LSTM(input_dim, output_dim // 2, batch_first=True)

    def forward(self, inputs: Tensor, mask: Tensor | None = None) -> Tensor:
        backwards = reverse_rows(self._backwards(reverse_rows(inputs, mask))[0], mask)
        return torch.cat([self._forwards(inputs)[0], backwards], -1)


def reverse_rows(states: Tensor, mask: Tensor | None) -> Tensor:
    """Each row's words in the opposite order. Padding stays last."""
    if mask is None:
        return states.flip(1)
    positions = torch.arange(mask.numel(), device=mask.device).view(mask.shape)
    mirrored = 2 * positions[:, :1] + mask.sum(1, keepdim=True) - 1 - positions
    order = torch.where(mask, mirrored, positions).flatten()
    return states.flatten(0, 1).index_select(0, order).view(states.shape)


@Seq2SeqEncoder.register("granular_transformer")
class TransformerEncoder(SizedEncoder):
    """One layer of Vaswani et al. (2017), with their sinusoidal positions if `add_positions`.

    It computes what `torch.nn.TransformerEncoderLayer` does without attention dropout. That layer
    exports to ONNX only for one fixed length.
    """

    def __init__(
        self,
        input_dim: int,
        num_heads: int = 4,
        feedforward_dim: int = 512,
        dropout: float = 0.1,
        add_positions: bool = False,
    ) -> None:
        super().__init__(input_dim, input_dim)
        if input_dim % num_heads or input_dim % 2:
            raise ConfigurationError(f"input_dim must be even and a multiple of {num_heads} heads")
        self._num_heads = num_heads
        self._add_positions = add_positions
        self.attention_input = nn.Linear(input_dim, 3 * input_dim)
        self.attention_output = nn.Linear(input_dim, input_dim)
        self.feedforward = nn.Sequential(
            nn.Linear(input_dim, feedforward_dim), nn.ReLU(), nn.Linear(feedforward_dim, input_dim)
        )
        self.norms = nn.ModuleList([nn.LayerNorm(input_dim), nn.LayerNorm(input_dim)])
        self._dropout = nn.Dropout(dropout)

    def forward(self, inputs: Tensor, mask: Tensor | None = None) -> Tensor:
        if self._add_positions:
            inputs = inputs + self._positions(inputs)
        batch_size, num_words = inputs.size(0), inputs.size(1)
        heads = self.attention_input(inputs).view(batch_size, num_words, 3, self._num_heads, -1)
        # Shape of each: (batch_size, num_heads, num_words, head_dim)
        queries, keys, values = heads.permute(2, 0, 3, 1, 4).unbind(0)
        visible = None if mask is None else mask[:, None, None]
        attended = nn.functional.scaled_dot_product_attention(queries, keys, values, visible)
        attended = self.attention_output(attended.transpose(1, 2).flatten(2))
        states = self.norms[0](inputs + self._dropout(attended))
        return self.norms[1](states + self._dropout(self.feedforward(states)))

    def _positions(self, inputs: Tensor) -> Tensor:
        steps = torch.arange(0, self._input_dim, 2, device=inputs.device) / self._input_dim
        angles = torch.arange(inputs.size(1), device=inputs.device)[:, None] * 1e-4**steps
        return torch.cat([angles.sin(), angles.cos()], -1)
