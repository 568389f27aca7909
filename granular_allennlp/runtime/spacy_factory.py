"""The entry point for `nlp.add_pipe("granular")`. spaCy imports it for every pipeline."""

from collections.abc import Callable

from spacy.language import Language
from spacy.tokens import Doc

_ATTRIBUTES = ("tag", "pos", "head", "dep", "is_sent_start")


@Language.factory(
    "granular",
    default_config={"model": "en"},
    assigns=[*(f"token.{name}" for name in _ATTRIBUTES), "doc.spans"],
)
def make_component(nlp: Language, name: str, model: str) -> Callable[[Doc], Doc]:
    from granular_allennlp.runtime.spacy_component import Component

    return Component(model)
