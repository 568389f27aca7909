"""The likelihood of a linear-chain CRF, by the scaled forward-backward algorithm.

It is pytorch-crf's likelihood. That library adds up every pair of labels in log space, under
autograd, which takes most of a small tagger's training step; here a word costs one matrix product.
"""

from typing import Any

import torch
from torch import Tensor
from torchcrf import CRF


def log_likelihoods(crf: CRF, scores: Tensor, gold: Tensor, mask: Tensor) -> Tensor:
    """One for each row. `scores` has shape (batch_size, num_words, num_labels)."""
    positions = torch.arange(mask.size(1), device=mask.device)[None, :, None]
    is_last = positions == mask.sum(1)[:, None, None] - 1
    scores = scores + (positions == 0) * crf.start_transitions + is_last * crf.end_transitions
    pairs = gold[:, :-1] * scores.size(2) + gold[:, 1:]
    moves = crf.transitions.flatten().index_select(0, pairs.flatten()).view(pairs.shape)
    path = (scores.gather(2, gold[..., None])[..., 0] * mask).sum(1) + (moves * mask[:, 1:]).sum(1)
    # Out of log space, single precision would overflow at a transition of 89.
    doubles = scores.double().transpose(0, 1), crf.transitions.double()
    return path - _LogPartition.apply(*doubles, mask.T[..., None]).to(path.dtype)


class _LogPartition(torch.autograd.Function):
    """Words come first: shapes are (num_words, batch_size, num_labels), and 1 for `mask`."""

    @staticmethod
    def forward(ctx: Any, scores: Tensor, transitions: Tensor, mask: Tensor) -> Tensor:
        peaks = scores.amax(2, keepdim=True)
        weights, moves = (scores - peaks).exp().contiguous(), transitions.exp()
        # Each word's forward probabilities, which add up to 1, and what they were divided by.
        alphas, scales = weights.clone(), torch.empty_like(weights[..., :1])
        reached = torch.ones_like(weights[0])
        for alpha, scale in zip(alphas, scales, strict=True):
            alpha.div_(torch.sum(alpha.mul_(reached), 1, keepdim=True, out=scale))
            torch.mm(alpha, moves, out=reached)
        ctx.save_for_backward(alphas, weights / scales * mask, moves, mask)
        return ((scales.log() + peaks) * mask).sum((0, 2))

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, Tensor, None]:
        alphas, weights, moves, mask = ctx.saved_tensors
        # A row's last word starts at 1, and its padding stays at 0.
        betas = (mask & ~torch.cat([mask[1:], torch.zeros_like(mask[:1])])).expand_as(alphas)
        betas = (betas * gradient[:, None]).contiguous()
        steps = betas.unbind(0)
        for word in range(len(steps) - 1, 0, -1):
            steps[word - 1].addmm_(steps[word] * weights[word], moves.T)
        pairs = alphas[:-1].flatten(0, 1).T @ (betas[1:] * weights[1:]).flatten(0, 1)
        return alphas * betas, pairs * moves, None
