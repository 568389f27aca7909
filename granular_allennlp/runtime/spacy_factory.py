"""The entry point for `nlp.add_pipe("granular")`. spaCy imports it for every pipeline."""

from collections.abc import Callable

from spacy.language import Language
from spacy.tokens import Doc

_ATTRIBUTES = ("tag", "pos", "head", "dep", "is_sent_start", "_.chunk")


@Language.factory(
    "granular",
    default_config={"model": "en"},
    assigns=[f"token.{name}" for name in _ATTRIBUTES],
)
def make_component(nlp: Language, name: str, model: str) -> Callable[[Doc], Doc]:
    from granular_allennlp.runtime.spacy_component import Component, noun_chunks

    # Copies of a doc take this from the vocabulary. spaCy's own rules are not for UD's relations.
    nlp.vocab.get_noun_chunks = noun_chunks  # type: ignore[assignment]
    return Component(model)
