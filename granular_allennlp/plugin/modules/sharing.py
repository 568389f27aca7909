"""Ways for a tower to take in its neighbour's states."""

import torch
from allennlp.common import Registrable
from allennlp.common.checks import ConfigurationError
from torch import Tensor, nn


class Sharing(nn.Module, Registrable):
    """Mixes a tower's own states with its neighbour's, keeping its own width.

    The model passes each constructor `own_dim` and `neighbour_dim`.
    """

    def forward(self, own: Tensor, neighbour: Tensor, neighbour_mask: Tensor | None) -> Tensor:
        """States have shape (batch_size, num_words, width). With no mask there is no padding."""
        raise NotImplementedError


@Sharing.register("lgds")
class Lgds(Sharing):
    """Local and global dependency sharing: Eq. 6-10 of Zhang, Mao and Cambria.

    Each of `widths` has `num_filters` filters; by default, as many as the neighbour is wide.
    """

    def __init__(
        self,
        own_dim: int,
        neighbour_dim: int,
        widths: list[int] | None = None,
        num_filters: int | None = None,
    ) -> None:
        super().__init__()
        widths, num_filters = widths or [1, 3, 5], num_filters or neighbour_dim
        if not all(width % 2 for width in widths):
            raise ConfigurationError(f"convolution widths must be odd, to have a centre: {widths}")
        self.convolutions = nn.ModuleList(
            nn.Conv2d(neighbour_dim, num_filters, (1, width), padding=(0, width // 2))
            for width in widths
        )
        self.local = nn.Linear(len(widths) * num_filters, neighbour_dim)
        # Eq. 8 is (T U + e) H', so the weight is U and the bias is e.
        self.biaffine = nn.Linear(own_dim, neighbour_dim)
        self.output = nn.Linear(own_dim + neighbour_dim, own_dim)

    def forward(self, own: Tensor, neighbour: Tensor, neighbour_mask: Tensor | None) -> Tensor:
        if neighbour_mask is not None:
            neighbour = neighbour * neighbour_mask[..., None]
        # The batch as one channels-last image, a sentence a row, which is faster than `Conv1d`.
        # Shape: (1, neighbour_dim, batch_size, num_words)
        image = neighbour[None].permute(0, 3, 1, 2)
        filtered = torch.cat([convolution(image) for convolution in self.convolutions], 1)
        local = self.local(filtered.relu().permute(0, 2, 3, 1).squeeze(0)).tanh()
        # Shape: (batch_size, num_words, num_words)
        scores = self.biaffine(own) @ neighbour.transpose(1, 2)
        if neighbour_mask is not None:
            scores = scores.masked_fill(~neighbour_mask[:, None], -torch.inf)
        attended = (scores.softmax(-1) @ neighbour).tanh()
        return self.output(torch.cat([own, local + attended], -1))


@Sharing.register("gated")
class Gated(Sharing):
    """A GRU-like gate between the two states of each word, after Mao and Li (2021).

    A reset gate filters the neighbour, a candidate is made from that and the own state, and an
    update gate blends the candidate with the own state.
    """

    def __init__(self, own_dim: int, neighbour_dim: int) -> None:
        super().__init__()
        self.reset = nn.Linear(own_dim + neighbour_dim, neighbour_dim)
        self.update = nn.Linear(own_dim + neighbour_dim, own_dim)
        self.candidate = nn.Linear(own_dim + neighbour_dim, own_dim)

    def forward(self, own: Tensor, neighbour: Tensor, neighbour_mask: Tensor | None) -> Tensor:
        if neighbour_mask is not None:
            neighbour = neighbour * neighbour_mask[..., None]
        both = torch.cat([own, neighbour], -1)
        filtered = self.reset(both).sigmoid() * neighbour
        candidate = self.candidate(torch.cat([own, filtered], -1)).tanh()
        return own + self.update(both).sigmoid() * (candidate - own)
