"""Named stacks of encoders, with sharing between them: Eq. 1-2 of Zhang, Mao and Cambria."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import pairwise

import torch
from allennlp.common import FromParams, Lazy
from allennlp.common.checks import ConfigurationError, check_dimensions_match
from allennlp.modules import Seq2SeqEncoder
from torch import Tensor, nn

from granular_allennlp.plugin.modules.sharing import Sharing


@dataclass
class TagInput(FromParams):
    """A tower reads, beside each word, the label that another tower's head predicts for it."""

    layer: str
    embedding_dim: int = 25


class Tower(nn.Module):
    """A projection of the embeddings, a first encoder, then blocks of an encoder and sharing."""

    def __init__(
        self, name: str, embedding_dim: int, encoders: list[Seq2SeqEncoder], joined_dim: int
    ) -> None:
        super().__init__()
        if encoders[0].get_input_dim() <= joined_dim:
            raise ConfigurationError(f"the input of {name!r} has no room for its embeddings")
        for lower, upper in pairwise(encoders):
            check_dimensions_match(
                lower.get_output_dim(),
                upper.get_input_dim(),
                f"an output in {name!r}",
                "next input",
            )
        self.widths = [encoder.get_output_dim() for encoder in encoders]
        self.projection = nn.Linear(embedding_dim, encoders[0].get_input_dim() - joined_dim)
        self.encoders = nn.ModuleList(encoders)
        self.sharing = nn.ModuleList()


class Towers(nn.Module):
    def __init__(
        self,
        embedding_dim: int,
        encoders: dict[str, list[Seq2SeqEncoder]],
        sharing: Lazy[Sharing] | None,
        dropout: float,
        tag_dims: Mapping[str, int] | None = None,
        sources: Mapping[str, str] | None = None,
    ) -> None:
        """`tag_dims` leaves room in those towers' inputs for the embedding of a predicted tag.

        `sources` names, for a tower, another whose last states are joined to its input.
        """
        super().__init__()
        self.sources = dict(sources or {})
        _check(encoders, self.sources, has_other_links=bool(sharing or tag_dims))
        joined_dims = dict(tag_dims or {}) | {
            name: encoders[source][-1].get_output_dim() for name, source in self.sources.items()
        }
        # The order is fixed, since an archive's config may list the towers in another.
        self.named = {
            name: Tower(name, embedding_dim, encoders[name], joined_dims.get(name, 0))
            for name in sorted(encoders)
        }
        self._towers = nn.ModuleDict(self.named)
        self._dropout = nn.Dropout(dropout)
        self._depth = max(map(len, encoders.values()))
        self._neighbours: dict[str, str] = {}
        if sharing is None:
            return
        if [len(stack) for stack in encoders.values()] != [self._depth] * 2:
            raise ConfigurationError("sharing needs two towers with equally many encoders")
        self._neighbours = dict(zip(self.named, reversed(self.named), strict=True))
        for name, tower in self.named.items():
            neighbour = self.named[self._neighbours[name]]
            tower.sharing.extend(
                sharing.construct(own_dim=own, neighbour_dim=other)
                for own, other in zip(tower.widths[1:], neighbour.widths, strict=False)
            )

    def project(self, embeddings: Tensor) -> dict[str, Tensor]:
        """Each tower's input. This is still a function of one word at a time."""
        return {name: tower.projection(embeddings) for name, tower in self.named.items()}

    def first_input(self, name: str, embeddings: Tensor, mask: Tensor) -> Tensor:
        """What one tower's first encoder reads, less any predicted tags."""
        inputs = self.named[name].projection(embeddings)
        if source := self.sources.get(name):
            own = {source: self.named[source].projection(embeddings)}
            return torch.cat([inputs, self._run(own, {source: mask}, [source])[source]], -1)
        return inputs

    def forward(
        self,
        inputs: Mapping[str, Tensor],
        masks: Mapping[str, Tensor | None],
        wanted: Collection[str],
    ) -> dict[str, Tensor]:
        """The last states of the `wanted` towers. What they do not depend on is not computed."""
        readers = {name: self.sources[name] for name in wanted if name in self.sources}
        states = self._run(inputs, masks, {readers.get(name, name) for name in wanted})
        if readers:
            joined = {n: torch.cat([inputs[n], states[read]], -1) for n, read in readers.items()}
            states |= self._run(joined, masks, readers)
        return {name: states[name] for name in wanted}

    def _run(
        self,
        inputs: Mapping[str, Tensor],
        masks: Mapping[str, Tensor | None],
        wanted: Collection[str],
    ) -> dict[str, Tensor]:
        states = dict(inputs)
        for level in range(self._depth):
            below = states.copy()
            for name, tower in self.named.items():
                feeds_neighbour = bool(self._neighbours) and level < self._depth - 1
                if level >= len(tower.encoders) or not (name in wanted or feeds_neighbour):
                    continue
                own = self._dropout(tower.encoders[level](below[name], masks[name]))
                if level and (other := self._neighbours.get(name)):
                    own = tower.sharing[level - 1](own, below[other], masks[other])
                states[name] = own
        return {name: states[name] for name in wanted}


def _check(
    encoders: dict[str, list[Seq2SeqEncoder]], sources: dict[str, str], *, has_other_links: bool
) -> None:
    for name, stack in encoders.items():
        if not stack:
            raise ConfigurationError(f"the tower {name!r} has no encoder")
    if unknown := {*sources, *sources.values()} - encoders.keys():
        raise ConfigurationError(f"state_inputs: no tower is named {min(unknown)!r}")
    if sources.keys() & sources.values():
        raise ConfigurationError("state_inputs: a tower that is read cannot read another")
    if sources and has_other_links:
        raise ConfigurationError("state_inputs cannot be used with sharing or tag_inputs")
