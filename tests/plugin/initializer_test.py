import pytest
import torch
from allennlp.common.checks import ConfigurationError

from tests.support import training_run

LAYERS = ["chunk", "constituents", "dependencies", "upos", "xpos"]


def model_of(folder, width, initializer="null"):
    changes = f"""{{
      embeddings:: {{words: embedders.words(dim=8)}}, train_corpora:: ['gum_trees', 'conll2000'],
      dev_corpora:: ['gum_trees'], input_dim:: {width}, width:: {width},
      model+: {{initializer: {initializer}}},
    }}"""
    return training_run("five_layers", folder, changes).model.eval()


@torch.no_grad()
def test_narrowing_loses_nothing_if_the_units_that_it_drops_are_unread(tmp_path):
    wide = model_of(tmp_path / "wide", 16)
    encoders, unread = wide.towers.named["parser"].encoders, torch.tensor([0, 3, 4, 6])
    for name, weights in encoders.named_parameters():
        if "weight_hh" in name:
            weights[:, unread] = 0
        elif "weight_ih" in name and not name.startswith("0"):
            weights[:, [*unread, *(unread + 8)]] = 0
    for layer in LAYERS:
        wide.heads[layer].output.weight[:, [*unread, *(unread + 8)]] = 0
    torch.save(wide.state_dict(), tmp_path / "wide.th")

    def narrowed(tower):
        settings = {"type": "granular_narrowed", "weights_file_path": str(tmp_path / "wide.th")}
        settings |= {"tower": tower, "heads": LAYERS, "input_dim": 8, "width": 8}
        return model_of(tmp_path / tower, 8, {"regexes": [[".*", settings]]})

    words, mask = torch.randn(3, 7, 8), torch.ones(3, 7, dtype=torch.bool)
    torch.testing.assert_close(
        narrowed("parser").score_rows(words, mask, LAYERS), wide.score_rows(words, mask, LAYERS)
    )
    with pytest.raises(ConfigurationError, match="no tower 'tagger'"):
        narrowed("tagger")
