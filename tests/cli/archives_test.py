"""What `granular export` refuses to open."""

import io
import json
import tarfile

import pytest

from granular_allennlp.export import safety


@pytest.fixture
def refusal(granular, archive, tmp_path, monkeypatch):
    """Exports the archive with a changed config or one more member, beside a module of its own."""
    (tmp_path / "stranger.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    monkeypatch.syspath_prepend(tmp_path)

    def export(change=lambda config: None, extra=None):
        with tarfile.open(archive) as old, tarfile.open(tmp_path / "a.tar.gz", "w:gz") as new:
            for member in old:
                file = old.extractfile(member)
                if member.name == "config.json":
                    config = json.load(file)
                    content = change(config) or json.dumps(config).encode()
                    member.size, file = len(content), io.BytesIO(content)
                new.addfile(member, file)
            if extra:
                new.addfile(tarfile.TarInfo(extra))
        error = granular("export", tmp_path / "a.tar.gz", tmp_path / "bundle", fails=True)
        assert not (tmp_path / "ran").exists()
        return error

    return export


@pytest.mark.parametrize("head", [{"type": "stranger.Head"}, "stranger.Head"])
def test_a_type_that_is_a_module_is_not_imported(refusal, head):
    error = refusal(lambda config: config["model"]["heads"].update(xpos=head))
    assert "names 'stranger" in error


def test_jsonnet_and_other_archives_are_refused(refusal):
    assert "not an AllenNLP archive" in refusal(lambda _: b"import 'elsewhere.jsonnet'")
    assert "could run code" in refusal(lambda c: c["model"]["embedder"].update(_pretrained={}))


@pytest.mark.parametrize("name", ["./config.json", "../outside"])
def test_a_member_cannot_replace_another_file(refusal, name):
    assert "a repeat or outside" in refusal(extra=name)


def test_a_huge_archive_is_not_unpacked(refusal, monkeypatch):
    monkeypatch.setattr(safety, "MAX_BYTES", 1000)
    assert "holds over" in refusal()
