"""The check of the commands that need more than the runtime."""

from collections.abc import Iterable
from importlib.util import find_spec

from granular_allennlp.syntax.errors import InputError


def require_training_stack(command: str, modules: Iterable[str]) -> None:
    if missing := [name for name in modules if not find_spec(name)]:
        raise InputError(
            f"{command} needs the training stack, and {missing[0]} is not installed; "
            "in a clone, run `make setup`, or else `pip install '.[train]'` and "
            "`pip install --no-deps allennlp==2.10.1 allennlp-models==2.10.1`"
        )
