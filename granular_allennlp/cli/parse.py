"""`granular parse`."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace

from granular_allennlp.cli.inputs import input_sources
from granular_allennlp.cli.output import write_text
from granular_allennlp.cli.progress import with_progress
from granular_allennlp.formats import brackets, columns, conllu, iwslt, json_lines, plain
from granular_allennlp.runtime.network import load
from granular_allennlp.syntax.document import Document
from granular_allennlp.syntax.errors import InputError
from granular_allennlp.syntax.labelled import BOUNDARY, CHUNK, CONSTITUENTS

_READERS = {
    "text": plain.read_text,
    "lines": plain.read_lines,
    "tokens": plain.read_tokens,
    "conllu": conllu.read_documents,
}
_WRITERS = {
    "conllu": conllu.write,
    "json": json_lines.write,
    "brackets": brackets.write,
    "chunks": columns.write,
    "sentences": plain.write_sentences,
    "punctuation": iwslt.write,
}
_NEEDED_LAYERS = {"brackets": CONSTITUENTS, "chunks": CHUNK, "punctuation": BOUNDARY}


def run(arguments: Namespace) -> None:
    suffixes = {None: plain.SUFFIXES + conllu.SUFFIXES, "conllu": conllu.SUFFIXES}
    sources = input_sources(arguments, suffixes.get(arguments.input, plain.SUFFIXES))
    kinds = [arguments.input or ("conllu" if s.suffix == ".conllu" else "text") for s in sources]
    if arguments.format == "punctuation" and set(kinds) != {"text"}:
        raise InputError("--format punctuation needs running text as input")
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

    analysed = analyser.pipe(documents(), threads=arguments.threads)
    analysed = with_progress(analysed, writes_to_file=arguments.output is not None)
    write_text(_WRITERS[arguments.format](analysed), arguments.output)
