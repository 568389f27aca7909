"""The learning-rate schedule of Strzyz, Vilares and Gómez-Rodríguez."""

import torch
from allennlp.training.learning_rate_schedulers import LearningRateScheduler


@LearningRateScheduler.register("granular_inverse_time")
class InverseTime(LearningRateScheduler):
    """The first rate over `1 + decay * epoch`, with epochs counted from 0."""

    def __init__(self, optimizer: torch.optim.Optimizer, decay: float = 0.05) -> None:
        super().__init__(optimizer)
        self.decay = decay

    def get_values(self) -> list[float]:
        # This is called as an epoch ends, for the next one.
        return [value / (1 + self.decay * (self.last_epoch + 1)) for value in self.base_values]
