"""Progress on a terminal, and nothing anywhere else."""

import sys
from collections.abc import Iterable, Iterator

from granular_allennlp.syntax.document import Document

_QUIET_SECONDS = 1


def with_progress(documents: Iterable[Document], *, writes_to_file: bool) -> Iterator[Document]:
    """Output that goes to the terminal is its own sign of progress."""
    if not sys.stderr.isatty() or (sys.stdout.isatty() and not writes_to_file):
        yield from documents
        return
    from tqdm import tqdm

    with tqdm(unit=" words", unit_scale=True, delay=_QUIET_SECONDS, leave=False) as bar:
        for document in documents:
            yield document
            bar.update(len(document.words))
