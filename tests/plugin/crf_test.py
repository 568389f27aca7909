import torch
from hypothesis import given
from hypothesis import strategies as st
from torchcrf import CRF

from granular_allennlp.plugin.modules.crf import log_likelihoods


@given(
    lengths=st.lists(st.sampled_from([1, 2, 3, 7, 120]), min_size=1, max_size=4),
    num_labels=st.integers(1, 6),
    spread=st.sampled_from([1, 8, 60]),
    seed=st.integers(0, 99),
)
def test_likelihoods_and_gradients_are_pytorch_crfs(lengths, num_labels, spread, seed):
    torch.manual_seed(seed)
    crf = CRF(num_labels, batch_first=True)
    for parameter in crf.parameters():
        parameter.data.normal_(std=spread)
    mask = torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]
    scores = (torch.randn(*mask.shape, num_labels) * spread).requires_grad_()
    gold, weights = torch.randint(num_labels, mask.shape), torch.randn(len(lengths))

    def with_gradients(likelihoods):
        inputs = [scores, *crf.parameters()]
        gradients = torch.autograd.grad(
            (likelihoods * weights).sum(), inputs, materialize_grads=True
        )
        return [part.float() for part in (likelihoods, *gradients)]

    ours = with_gradients(log_likelihoods(crf, scores, gold, mask))
    theirs = with_gradients(crf.double()(scores.double(), gold, mask, reduction="none"))
    torch.testing.assert_close(ours, theirs, atol=2e-3, rtol=1e-4)
