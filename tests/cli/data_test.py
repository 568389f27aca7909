"""`granular data`, against a local server."""

import gzip
import tarfile
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from granular_allennlp.cli import data
from granular_allennlp.corpora.catalogue import CORPORA, Corpus
from granular_allennlp.corpora.pins import Pin, read_pins
from granular_allennlp.formats.files import find_sources
from tests.support import FIXTURES

PARTS = {
    "train/": ["train/sample.conllu", "train/sample.ptb"],
    "dev.conllu.gz": ["dev/sample.conllu"],
    "story": ["story.txt"],
    "talks.tar.gz": ["story.txt", "talk.txt"],
}


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture
def published(tmp_path, monkeypatch):
    """The sample, as the only corpus. Gives the archive that is served."""
    with tarfile.open(tmp_path / "sample.tar.gz", "w:gz") as archive:
        archive.add(FIXTURES, "repository")
    server = HTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    address = f"http://127.0.0.1:{server.server_port}/sample.tar.gz"
    pins = {
        f"sample/{part}": Pin.of((FIXTURES / name).read_bytes() for name in names)
        for part, names in PARTS.items()
    }
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(data, "CORPORA", {"sample": Corpus("ours", "CC0", {address: [*PARTS]})})
    monkeypatch.setattr(data, "read_pins", lambda: pins)
    yield tmp_path / "sample.tar.gz"
    server.shutdown()
    server.server_close()


def test_a_corpus_is_laid_out_with_its_terms_and_fetched_once(granular, published, tmp_path):
    assert "sample: ours\n  Terms: CC0" in granular("data", tmp_path / "corpora")
    folder = tmp_path / "corpora" / "sample"
    assert {path.name for path in folder.iterdir()} == {part.rstrip("/") for part in PARTS}
    assert (folder / "train/sample.ptb").read_bytes() == (
        FIXTURES / "train/sample.ptb"
    ).read_bytes()
    dev = gzip.decompress((folder / "dev.conllu.gz").read_bytes())
    assert dev == (FIXTURES / "dev/sample.conllu").read_bytes()
    assert len(find_sources(folder / "talks.tar.gz", (".txt",))) == 2
    published.unlink()
    assert "there already" in granular("data", tmp_path / "corpora", "sample")


@pytest.mark.parametrize("message", ["cannot be fetched", "cut off", "do not match"])
def test_a_bad_download_leaves_nothing(granular, published, tmp_path, message):
    if message == "cannot be fetched":
        published.unlink()
    elif message == "cut off":
        published.write_bytes(published.read_bytes()[:3000])
    else:
        plain = gzip.decompress(published.read_bytes())
        published.write_bytes(gzip.compress(plain.replace(b"ferry", b"merry")))
    assert message in granular("data", tmp_path / "corpora", fails=True)
    assert not list((tmp_path / "corpora").iterdir())


def test_an_unknown_name_is_refused_and_every_part_is_pinned(granular, published, tmp_path):
    assert "there are sample" in granular("data", tmp_path / "corpora", "wsj", fails=True)
    parts = [f"{name}/{part}" for name, corpus in CORPORA.items() for part in corpus.parts]
    assert list(read_pins()) == parts
