"""One page that needs no other file, with a picture of each sentence."""

from collections.abc import Iterable, Iterator

from granular_allennlp.syntax.document import Document

_OPENING = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>Sentences</title>
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { margin: 2em; font: 17px/1.4 system-ui, sans-serif; overflow-wrap: anywhere }
figure { content-visibility: auto; contain-intrinsic-size: auto 400px }
</style></head><body>
"""


def write(documents: Iterable[Document]) -> Iterator[str]:
    opening = _OPENING
    for document in documents:
        yield opening + "".join(sentence._repr_html_() + "\n" for sentence in document.sentences)
        opening = ""
    yield f"{opening}</body></html>\n"
