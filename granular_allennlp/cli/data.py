"""`granular data`."""

from argparse import Namespace

from granular_allennlp.cli.output import scratch_beside
from granular_allennlp.corpora.catalogue import CORPORA
from granular_allennlp.corpora.fetching import fetch
from granular_allennlp.corpora.pins import read_pins
from granular_allennlp.syntax.errors import InputError


def run(arguments: Namespace) -> None:
    if unknown := set(arguments.names) - CORPORA.keys():
        raise InputError(f"no corpus is named {min(unknown)}; there are {', '.join(CORPORA)}")
    arguments.folder.mkdir(parents=True, exist_ok=True)
    pins = read_pins()
    for name in arguments.names or CORPORA:
        corpus, destination = CORPORA[name], arguments.folder / name
        print(f"{name}: {corpus.credit}\n  Terms: {corpus.terms}", flush=True)
        if destination.exists():
            print("  Its folder is there already, and is left as it is.")
            continue
        with scratch_beside(destination) as scratch:
            (scratch / name).mkdir()
            own = {part: pins[f"{name}/{part}"] for part in corpus.parts}
            fetch(corpus, own, scratch / name)
            (scratch / name).rename(destination)
    print(f"Set GRANULAR_DATA to {arguments.folder.resolve()}")
