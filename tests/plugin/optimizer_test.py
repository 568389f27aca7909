import pytest
import torch

from granular_allennlp.plugin import optimizer


@pytest.mark.parametrize("has_bfloat16", [True, False])
def test_muon_is_torchs_in_the_precision_that_the_processor_has(monkeypatch, has_bfloat16):
    monkeypatch.setattr(optimizer, "has_bfloat16", lambda _: has_bfloat16)
    torch.manual_seed(0)
    ours, theirs, bias = (torch.zeros(size, requires_grad=True) for size in [(12, 8), (12, 8), 3])
    ours.grad = theirs.grad = torch.randn(12, 8)
    optimizer.MuonAndAdamW([("towers.weight", ours), ("bias", bias)], lr=1.0).step()
    torch.optim.Muon([theirs], 1.0, 0.0, adjust_lr_fn="match_rms_adamw").step()
    assert torch.equal(ours, theirs) == has_bfloat16
    torch.testing.assert_close(ours, theirs, atol=0.03, rtol=0)
