"""Sentences, parts of speech, chunks and both kinds of tree from one multi-task model.

Python imports this file at every start-up, on its way to `repairs`, so the public names are
imported only when they are first used.
"""

__version__ = "0.1.0"
__all__ = [
    "Analyser",
    "Chunk",
    "Document",
    "InputError",
    "Sentence",
    "Token",
    "load",
    "read_subtitles",
]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from granular_allennlp.formats.subtitles import read_subtitles
    from granular_allennlp.pipeline.analyser import Analyser
    from granular_allennlp.runtime.network import load
    from granular_allennlp.syntax.document import Chunk, Document, Sentence, Token
    from granular_allennlp.syntax.errors import InputError

_HOMES = {
    "Analyser": "pipeline.analyser",
    "InputError": "syntax.errors",
    "load": "runtime.network",
    "read_subtitles": "formats.subtitles",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'syntax.document')}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
