import numpy as np
import pytest

from granular_allennlp.syntax.decoders.marks import Marks

LABELS = ["O", "COMMA", "PERIOD", "QUESTION"]


def test_the_marks_that_end_a_sentence_count_together():
    probabilities = [
        [0.3, 0.25, 0.2, 0.25],
        [0.55, 0.01, 0.43, 0.01],
        [0.3, 0.32, 0.37, 0.01],
        [0.97, 0.01, 0.01, 0.01],
    ]
    path = Marks(LABELS, 0.4).decode(np.log(probabilities) + 500, [4])
    assert [LABELS[label] for label in path] == ["QUESTION", "PERIOD", "COMMA", "O"]


@pytest.mark.parametrize(("labels", "threshold"), [(LABELS, 1), (["NN", "VB"], 0.4)])
def test_other_settings_are_refused(labels, threshold):
    with pytest.raises(ValueError, match="boundary labels"):
        Marks(labels, threshold)
