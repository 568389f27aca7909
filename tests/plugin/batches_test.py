import pytest
import torch
from allennlp.data import Batch, Instance, Token, Vocabulary
from allennlp.data.fields import TextField

from granular_allennlp.plugin.data.fields import words_instance
from granular_allennlp.plugin.data.indexers import CharacterIndexer, WordIndexer
from granular_allennlp.plugin.modules.convolution import ConvolutionEncoder

ROWS = [["The", "ferry", "left", "the", "Århus", "."], ["Rain"], ["the", "ferry", "."]]


def tensors(instances):
    vocab = Vocabulary(tokens_to_add={"words": ["the", "ferry", "."]})
    for instance in instances:
        instance["tokens"].token_indexers = {"w": WordIndexer(), "c": CharacterIndexer()}
    batch = Batch(instances)
    batch.index_instances(vocab)
    return batch.as_tensor_dict()


def test_words_make_the_tensors_that_allennlps_text_field_does():
    ours = tensors(list(map(words_instance, ROWS)))
    theirs = tensors([Instance({"tokens": TextField(list(map(Token, row)))}) for row in ROWS])
    torch.testing.assert_close(ours, theirs)


@pytest.mark.parametrize("length", [1, 4, 9])
def test_convolutions_ignore_padding(length):
    torch.manual_seed(0)
    encoder, inputs = ConvolutionEncoder(4, dilations=[1, 2, 4]), torch.randn(1, 9, 4)
    padded = encoder(inputs, torch.arange(9)[None] < length)
    torch.testing.assert_close(padded[:, :length], encoder(inputs[:, :length]))
