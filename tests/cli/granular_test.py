import json
import subprocess
import sys
from pathlib import Path

import conllu
import pytest

from tests.support import FIXTURES, STORY, command

STORY_FILE = FIXTURES / "story.txt"


@pytest.fixture
def parse(granular, bundle):
    return lambda *arguments, **options: granular("parse", "--model", bundle, *arguments, **options)


def objects(output):
    return list(map(json.loads, output.splitlines()))


def test_json_offsets_hold_through_a_long_windows_file(parse, analyser):
    text = (STORY + '\n"Zoë\u2028\\ 😀"\n\n').replace("\n", "\r\n") * 500
    sentences = objects(parse("--format", "json", stdin="\ufeff" + text))
    assert [s["text"] for s in sentences] == [s.text for s in analyser(text).sentences]
    assert list(sentences[0]) == ["text", "start", "end", "tokens", "tree"]
    for part in [*sentences, *(token for s in sentences for token in s["tokens"])]:
        assert text[part["start"] : part["end"]] == part["text"]


def test_standard_input_threads_and_an_output_file_give_the_same(parse, tmp_path):
    parse(STORY_FILE, "--output", tmp_path / "out", "--threads", 2)
    assert parse(STORY_FILE) == parse(stdin=STORY) == (tmp_path / "out").read_text()


def test_several_files_are_named(parse):
    sentences = objects(parse(STORY_FILE, "-", "--format", "json", stdin="Go."))
    assert (sentences[0]["file"], sentences[-1]["file"]) == (str(STORY_FILE), "<stdin>")
    assert sentences[-1]["start"] == 0


def test_conllu_has_ranges_and_spacing_that_rebuild_the_text(parse):
    text = "He doesn't (really)\nknow Anna's, and cannot."
    (sentence,) = conllu.parse(parse("--input", "lines", stdin=text.replace("\n", "  ")))
    assert sentence.metadata == {"sent_id": "1", "text": text.replace("\n", " ")}
    ranges = [token["id"] for token in sentence if isinstance(token["id"], tuple)]
    inside = {n for first, _, last in ranges for n in range(first, last + 1)}
    surface = [token for token in sentence if token["id"] not in inside]
    gaps = ["" if "SpaceAfter" in (token["misc"] or {}) else " " for token in surface]
    rebuilt = "".join(token["form"] + gap for token, gap in zip(surface, gaps, strict=True))
    assert (rebuilt.strip(), len(ranges)) == (sentence.metadata["text"], 3)


def test_conllu_input_keeps_what_is_not_predicted(parse):
    lines = [
        "# sent_id = x",
        "1-2\tThe ferry\t_\t_\t_\t_\t_\t_\t_\t_",
        "1\tThe\tthe\t{}\t{}\tA=B\t2\tdet\t_\t{}Kept=1",
        "1.1\tgap\t_\tX\tX\t_\t_\t_\t_\t_",
        "2\tferry\tferry\t{}\t{}\t_\t0\troot\t_\t{}\n\n",
    ]
    text = "\n".join(lines)
    given = text.format("X", "X", "Chunk=O|", "_", "_", "_")
    expected = text.format("DET", "DT", "Chunk=B-NP|", "NOUN", "NN", "Chunk=I-NP")
    assert parse("--input", "conllu", stdin=given) == expected


def test_tokens_are_not_split_and_penn_escapes_are_understood(parse):
    def tokens(line):
        (sentence,) = objects(parse("--input", "tokens", "--format", "json", stdin=line))
        return [(token["text"], token["xpos"]) for token in sentence["tokens"]]

    escaped = tokens("The journey -LRB- don't. -RRB- ends")
    assert [text for text, _ in escaped][2:5] == ["-LRB-", "don't.", "-RRB-"]
    assert [tag for _, tag in escaped] == [tag for _, tag in tokens("The journey ( don't. ) ends")]


def test_lines_are_sentences(parse):
    found = parse("--input", "lines", "--format", "sentences", stdin="Go. Now.\r\n\r\nand\tthen")
    assert found == "Go. Now.\nand then\n"


@pytest.mark.parametrize("kind", ["text", "lines", "tokens", "conllu"])
@pytest.mark.parametrize("form", ["conllu", "json", "brackets", "chunks", "sentences"])
def test_empty_input_gives_empty_output(parse, kind, form):
    assert parse("--input", kind, "--format", form) == parse("--format", form, stdin=" \n\n") == ""


@pytest.mark.parametrize("form", ["conllu", "json", "chunks"])
def test_each_output_format_can_be_scored(parse, granular, tmp_path, form):
    parse(STORY_FILE, "--output", tmp_path / "a.conllu")
    parse(STORY_FILE, "--output", tmp_path / "b", "--format", form)
    scores = json.loads(granular("score", tmp_path / "a.conllu", tmp_path / "b", "--json"))
    assert [scores[name] for name in ("words", "sentences", "xpos", "chunks")] == [100] * 4
    assert scores.get("las") == (None if form == "chunks" else 100)


def test_score_agrees_with_allennlps_validation(parse, granular, archive, tmp_path):
    gold = FIXTURES / "transcript.tsv"
    words = " ".join(gold.read_text().split()[::2])
    parse("--format", "punctuation", "--output", tmp_path / "out", stdin=words)
    scores = json.loads(granular("score", gold, tmp_path / "out", "--json"))
    assert scores.keys() >= {"boundaries", "period", "question", "comma"}

    parse(FIXTURES / "dev/sample.conllu", "--output", tmp_path / "out")
    table = granular("score", FIXTURES / "dev/sample.conllu", tmp_path / "out")
    trained = json.loads((archive.parent / "metrics.json").read_text())
    accuracy = f"{100 * trained['best_validation_xpos_accuracy']:.2f}"
    assert ["xpos", *[accuracy] * 3] in list(map(str.split, table.splitlines()))


def test_bad_bytes_leave_no_output_and_a_named_encoding_reads_them(parse, tmp_path):
    data = STORY.encode() * 300 + b"caf\xe9"
    (tmp_path / "out").write_text("before")
    error = parse("--output", tmp_path / "out", stdin=data, fails=True)
    assert "<stdin>:901: byte 0xe9 is not UTF-8" in error
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out", "before")]
    assert "café" in parse("--encoding-in", "cp1252", stdin=data)


def test_mistakes_get_one_line(parse, granular, archive, tmp_path):
    mine = STORY_FILE.copy(tmp_path / "mine.txt")
    (tmp_path / "cut.tar.gz").write_bytes(archive.read_bytes()[:9000])
    (tmp_path / "short.txt").write_text("a DT B-NP\nb NN I-NP\nc NN\n")
    assert "gone.txt: No such file" in parse("gone.txt", fails=True)
    for name, kind in (("a.PDF", "PDF"), ("a.docx", "Word")):
        assert f"{name}: this is a {kind} file" in parse(mine.copy(tmp_path / name), fails=True)
    assert "not a text encoding" in parse("--encoding-in", "rot13", fails=True)
    assert "would replace an input" in parse(mine, "--output", mine, fails=True)
    assert "cannot be written" in parse(mine, "--output", tmp_path / "no" / "out", fails=True)
    for arguments, message in [
        (("parse", "--model", archive), "run `granular export` on it"),
        (("export", tmp_path / "cut.tar.gz", tmp_path / "b"), "cut.tar.gz: cut off"),
        (("export", mine, tmp_path / "b"), "not an AllenNLP archive"),
        (("export", archive, tmp_path), "is not empty and is not a bundle"),
        (("score", tmp_path / "short.txt", mine), "short.txt:3: expected 3 columns"),
        (("score", mine, mine), "mine.txt:1: not CoNLL-U"),
        (("score", FIXTURES / "dev/sample.conllu", FIXTURES / "chunks.txt"), "the texts differ"),
    ]:
        assert message in granular(*arguments, fails=True)
    assert not (tmp_path / "b").exists()
    assert mine.read_text() == STORY


def test_export_is_quiet_and_replaces_a_bundle(archive, bundle, tmp_path):
    copy = bundle.copy(tmp_path / "bundle")
    (copy / "words.onnx").write_bytes(b"")
    done = command("granular", "export", archive, copy)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert (copy / "words.onnx").read_bytes() == (bundle / "words.onnx").read_bytes()


def test_a_closed_pipe_ends_it_quietly(bundle, tmp_path):
    (tmp_path / "long.txt").write_text((STORY + "\n") * 3000)
    words = [Path(sys.executable).parent / "granular", "parse", tmp_path / "long.txt"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*words, "--model", bundle], **pipes) as process:
        assert process.stdout.readline() == b"# sent_id = 1\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_html_is_one_page_and_live_input_has_its_limits(parse, tmp_path):
    page = parse("--format", "html", stdin="<b>Go</b>")
    assert (page.count("<html"), page.count("</html>"), page.count("<b>")) == (1, 1, 0)
    assert "--live reads one stream" in parse("--live", "--output", tmp_path / "a", fails=True)
