"""A convolutional encoder."""

from allennlp.modules import Seq2SeqEncoder
from torch import Tensor, nn

from granular_allennlp.plugin.modules.encoders import SizedEncoder


@Seq2SeqEncoder.register("granular_convolution")
class ConvolutionEncoder(SizedEncoder):
    """Residual layers, each over a word and its two neighbours at one of the `dilations`."""

    def __init__(self, input_dim: int, dilations: list[int]) -> None:
        super().__init__(input_dim, input_dim)
        self._norms = nn.ModuleList(nn.LayerNorm(input_dim) for _ in dilations)
        self._convolutions = nn.ModuleList(
            nn.Conv1d(input_dim, input_dim, 3, padding=step, dilation=step) for step in dilations
        )
        self._last_norm = nn.LayerNorm(input_dim)

    def forward(self, inputs: Tensor, mask: Tensor | None = None) -> Tensor:
        states = inputs
        for norm, convolution in zip(self._norms, self._convolutions, strict=True):
            visible = norm(states) if mask is None else norm(states) * mask[..., None]
            states = states + convolution(visible.transpose(1, 2)).transpose(1, 2).relu()
        return self._last_norm(states)
