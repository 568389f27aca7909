"""Record the checksums that `granular data` checks: python scripts/pin_corpora.py CORPORA"""

import json
import sys
from pathlib import Path

from granular_allennlp.corpora.catalogue import CORPORA
from granular_allennlp.corpora.pins import PINS, Pin
from granular_allennlp.formats import plain, treebank
from granular_allennlp.formats.files import find_sources


def pin(path: Path) -> Pin:
    contents = []
    for source in find_sources(path, plain.SUFFIXES + treebank.SUFFIXES):
        with source.open() as file:
            contents.append(file.read())
    return Pin.of(contents)


if __name__ == "__main__":
    parts = [f"{name}/{part}" for name, corpus in CORPORA.items() for part in corpus.parts]
    pins = {part: pin(Path(sys.argv[1], part)) for part in parts}
    PINS.write_text(json.dumps(pins, indent=1) + "\n", "utf-8")
