"""`granular parse`."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from granular_allennlp.cli.inputs import input_sources
from granular_allennlp.cli.output import write_text
from granular_allennlp.cli.progress import with_progress
from granular_allennlp.formats import brackets, columns, conllu, html, iwslt, json_lines, plain
from granular_allennlp.formats.files import Source
from granular_allennlp.runtime.network import load
from granular_allennlp.syntax.document import Document
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import BOUNDARY, CHUNK, CONSTITUENTS


def _read_subtitles(source: Source, kind: str) -> Iterator[Document]:
    from granular_allennlp.formats import subtitles  # Its library would slow every other start.

    return subtitles.read(source, kind)


_READERS: dict[str, Callable[[Source], Iterator[Document]]] = {
    "text": plain.read_text,
    "lines": plain.read_lines,
    "tokens": plain.read_tokens,
    "conllu": conllu.read_documents,
    "srt": partial(_read_subtitles, kind="srt"),
    "vtt": partial(_read_subtitles, kind="vtt"),
}
#: The kinds of input that a file's name can show. Any other file is text.
_KINDS = {f".{kind}": kind for kind in ("conllu", "srt", "vtt")}
_WRITERS = {
    "conllu": conllu.write,
    "json": json_lines.write,
    "brackets": brackets.write,
    "chunks": columns.write,
    "sentences": plain.write_sentences,
    "punctuation": iwslt.write,
    "html": html.write,
}
_NEEDED_LAYERS = {"brackets": CONSTITUENTS, "chunks": CHUNK, "punctuation": BOUNDARY}


def run(arguments: Namespace) -> None:
    suffixes: dict[str | None, tuple[str, ...]] = {
        kind: (suffix,) for suffix, kind in _KINDS.items()
    }
    suffixes[None] = (*plain.SUFFIXES, *_KINDS)
    sources = input_sources(arguments, suffixes.get(arguments.input, plain.SUFFIXES))
    kinds = [arguments.input or _KINDS.get(source.suffix, "text") for source in sources]
    if arguments.format == "punctuation" and set(kinds) - {"text", "srt", "vtt"}:
        raise InputError("--format punctuation needs running text or subtitles as input")
    if arguments.live and (kinds != ["text"] or arguments.output):
        raise InputError("--live reads one stream of running text, and writes to standard output")
    analyser = load(arguments.model)
    if (layer := _NEEDED_LAYERS.get(arguments.format)) and layer not in analyser.layers:
        raise InputError(
            f"{arguments.model}: --format {arguments.format} needs a {layer} layer, "
            f"and this model has {', '.join(analyser.layers)}"
        )

    def documents() -> Iterator[Document]:
        for source, kind in zip(sources, kinds, strict=True):
            for document in _READERS[kind](source):
                yield replace(document, name=source.name) if len(sources) > 1 else document

    if arguments.live:
        analysed = analyser.follow(sources[0].lines(longest=1), delay=arguments.delay)
    else:
        analysed = analyser.pipe(documents(), threads=arguments.threads)
        analysed = with_progress(analysed, writes_to_file=arguments.output is not None)
    write_text(_WRITERS[arguments.format](analysed), arguments.output)
