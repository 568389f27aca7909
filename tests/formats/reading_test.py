import gzip
import tarfile
import zipfile

import pytest

from granular_allennlp.formats import (
    brackets,
    columns,
    conllu,
    iwslt,
    json_lines,
    plain,
    punctuated,
)
from granular_allennlp.formats.detection import detect
from granular_allennlp.formats.files import find_sources
from granular_allennlp.syntax.errors import InputError
from tests.support import FIXTURES, source

SAMPLES = {
    "dev/sample.conllu": conllu,
    "chunks.txt": columns,
    "transcript.tsv": iwslt,
    "trees.mrg": brackets,
    "talk.txt": punctuated,
}
WAYS_OF_SAVING = {
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no final newline": str.rstrip,
    "blank rows": lambda text: "\n" + text.replace("\n\n", "\n\t\t\n\n") + "\n\n",
    "trailing spaces": lambda text: text.replace("\n", " \n"),
    "spaces for tabs": lambda text: text.replace("\t", "  "),
    "tabs for spaces": lambda text: text.replace(" ", "\t"),
}
ROW = "1\tHi\t_\tINTJ\tUH\t_\t0\troot\t_\t_\n"


def content(module, file, **options):
    return [(sentence.words, sentence.layers) for sentence in module.read(file, **options)]


@pytest.mark.parametrize("way", WAYS_OF_SAVING)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_file_as_people_save_it_reads_as_the_clean_one(name, way):
    clean = (FIXTURES / name).read_text(encoding="utf-8")
    expected = content(SAMPLES[name], source(clean))
    assert expected
    assert content(SAMPLES[name], source(WAYS_OF_SAVING[way](clean))) == expected


@pytest.mark.parametrize(
    ("module", "text", "message"),
    [
        (columns, "a DT B-NP\ndog NN\n", "file:2: expected 3 columns .* found 2"),
        (columns, "a DT B-NP\n\ndog NN U-NP\n", "file:3: unknown label scheme in 'U-NP'"),
        (conllu, f"# c\n{ROW}2\tyou\n", "file:3: expected 10 columns, found 2"),
        (conllu, ROW + ROW, "file:2: expected word 2, found 1"),
        (conllu, "x" + ROW, "file:1: 'x1' is not a word number"),
        (conllu, "1-2" + ROW[1:] + ROW, "file:2: the sentence ends inside a multiword token"),
        (conllu, ROW + "2" + ROW[1:].replace("0", "3"), "file:2: the head '3' is not a number"),
        (conllu, ROW + "2" + ROW[1:].replace("0", "2"), "file:2: the heads form a cycle"),
        (conllu, ROW[:-2] + "Chunk=NP", "file:1: unknown label scheme"),
        (iwslt, "O\nCOMMA\n", "file:1: expected 2 columns"),
        (iwslt, "so\tO\nwhat\n", "file:2: expected 2 columns"),
        (iwslt, "so\tO\nwhat\tCOLON\n", "file:2: unknown label 'COLON'"),
        (brackets, "(S (X a))\n(S (X a)\n(S (X a))", "file:2: unbalanced brackets"),
        (brackets, "(S (X a))\n(S (X a)))", "file:2: unbalanced brackets"),
        (brackets, "(S\n(X a b))", "file:2: 'b' is not in brackets"),
        (brackets, "(S (X))", "file:1: expected .TAG word."),
        (json_lines, '\n{"tokens": [', "file:2: not valid JSON"),
        (json_lines, '{"tokens": [{"text": "a", "chunk": "NP"}]}', "file:1: unknown label scheme"),
        (punctuated, b"a\rb\rc\xff\r", "file:3: byte 0xff"),
        (json_lines, '{"tokens": [3]}', "file:1: expected a sentence"),
        (punctuated, b"Fine.\n" * 9000 + b"caf\xe9\n", "file:9001: byte 0xe9 is not UTF-8"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_is_refused_with_file_line_and_cause(module, text, message):
    with pytest.raises(InputError, match=message):
        content(module, source(text))


@pytest.mark.parametrize("module", [*SAMPLES.values(), json_lines])
def test_an_empty_file_has_no_sentences(module):
    assert content(module, source("")) == content(module, source("\ufeff\n \n")) == []


def test_chunk_labels_become_iob2_from_iob1_and_bioes():
    for labels in ("I-NP I-NP B-NP", "B-NP E-NP S-NP"):
        text = "-DOCSTART- -X- O\n\n" + "".join(f"w _ {label}\n" for label in labels.split())
        assert content(columns, source(text)) == [(["w"] * 3, {"chunk": ["B-NP", "I-NP", "B-NP"]})]


def test_conllu_gives_words_and_not_ranges_or_empty_nodes():
    text = "1-2\tHiya" + "\t_" * 8 + "\n" + ROW + "1.1" + ROW[1:] + "2\tNew York" + ROW[4:]
    assert content(conllu, source(text)) == [
        (["Hi", "New York"], {"upos": ["INTJ"] * 2, "xpos": ["UH"] * 2, "relation": ["root"] * 2})
    ]


def test_brackets_drop_traces_and_read_a_word_on_the_next_line():
    (file,) = find_sources(FIXTURES / "trees.mrg", ())
    first, _, last = content(brackets, file)
    assert first[0] == ["The", "ferry", "was", "sold", "in", "March", "."]
    assert last == (["Will", "it", "sail", "?"], {"xpos": ["MD", "PRP", "VB", "."]})


def test_brackets_drop_function_tags_features_and_any_wrapper():
    inner = "(S-TPC-1 (NP=2 (NN##num=s## a-b)) (NP-SBJ (-NONE- *)) (VP (-LRB- -LRB-)))"
    for tree in (inner, f"( {inner})", f"(ROOT {inner})", f"(TOP {inner})", f"(VROOT {inner})"):
        (sentence,) = brackets.read(source(tree))
        assert sentence.layers == {"xpos": ["NN", "-LRB-"]}
        assert sentence.tree == [(0, 2, "S"), (0, 1, "NP"), (1, 2, "VP")]
    (forest,) = brackets.read(source("( (NP (X a)) (X b\u2009c))"))
    assert (forest.words, forest.tree) == (["a", "b\u2009c"], [(0, 2, "ROOT"), (0, 1, "NP")])


def test_brackets_of_any_depth_are_read():
    assert content(brackets, source("(S " * 100_000 + "(X a)" + ")" * 100_000))[0][0] == ["a"]


def test_an_iwslt_label_with_no_word_joins_the_word_before():
    file = source(b"caf\xe9\tCOMMA\r\n\tQUESTION\r\nso\tO\r\n", encoding="latin-1")
    assert content(iwslt, file) == [
        (["café"], {"boundary": ["QUESTION"]}),
        (["so"], {"boundary": ["O"]}),
    ]


def test_labels_are_derived_from_punctuation_and_not_from_line_breaks():
    text = "Reviewer: X\nIt&#39;s\n\nDr. No - really!\n(Laughter)\n"
    text += 'Well: "a top-hat?" Yes; 5% etc. We go.'
    found = content(punctuated, source(text), subtitles=True)
    assert [(" ".join(words), " ".join(layers["boundary"])) for words, layers in found] == [
        ("it 's dr. no really", "O O O COMMA PERIOD"),
        ("well a top - hat", "COMMA O O O QUESTION"),
        ("yes", "PERIOD"),
        ("5 % etc.", "O O PERIOD"),
        ("we go", "O PERIOD"),
    ]


def test_folders_and_archives_give_their_data_files_in_order(tmp_path):
    folder = tmp_path / "corpus"
    (folder / "b").mkdir(parents=True)
    (folder / "a.txt").write_text("one")
    (folder / "b" / "licensed.txt.gz").write_bytes(gzip.compress(b"two"))
    for other in ("README.txt", "._a.txt", "a.pdf"):
        (folder / other).write_text("no")
    with tarfile.open(tmp_path / "c.tar.gz", "w:gz") as archive:
        archive.add(folder, "corpus")
    with zipfile.ZipFile(tmp_path / "c.zip", "w") as archive:
        for file in folder.rglob("*"):
            archive.write(file, file.relative_to(tmp_path))
    for path in (folder, tmp_path / "c.tar.gz", tmp_path / "c.zip"):
        assert [list(file.lines()) for file in find_sources(path, (".txt",))] == [["one"], ["two"]]


@pytest.mark.parametrize("name", ["a.txt.gz", "a.tar.gz", "a.zip"])
def test_a_cut_off_compressed_file_is_refused(tmp_path, name):
    (tmp_path / name).write_bytes(gzip.compress(bytes(range(32, 127)) * 50)[:60])
    with pytest.raises(InputError, match=f"{name}: the compressed file is cut off"):
        [list(file.lines()) for file in find_sources(tmp_path / name, (".txt",))]


@pytest.mark.parametrize("name", SAMPLES)
def test_formats_are_told_apart_by_content(tmp_path, name):
    (FIXTURES / name).copy(tmp_path / "data")
    assert detect(tmp_path / "data") is (plain if name == "talk.txt" else SAMPLES[name])


@pytest.mark.parametrize(
    ("text", "module"),
    [
        ("(Applause) Thank you.\nHello.", plain),
        ("(A (very) short note.)", plain),
        ("(See above)", plain),
        (ROW.replace("_", "x"), conllu),
        ("a DT B-NP\nb NN L-NP\nc NN U-NP", columns),
    ],
)
def test_prose_is_not_taken_for_trees_nor_bad_columns_for_prose(tmp_path, text, module):
    (tmp_path / "a.txt").write_text(text)
    assert detect(tmp_path / "a.txt") is module


@pytest.mark.parametrize(
    ("path", "module", "sentences", "words"),
    [
        ("gum/dev", conllu, 1575, 28119),
        ("gum/dev", brackets, 1575, 28119),
        ("craft/dev.tar.gz", brackets, 2780, 67652),
        ("ud_english_ewt/en_ewt-ud-dev.conllu.gz", conllu, 2001, 25147),
        ("conll2000/test.txt", columns, 2012, 47377),
        ("iwslt2012_ted/test2011", iwslt, 807 + 46, 12626),
    ],
)
def test_real_corpora_have_their_published_sizes(corpora, path, module, sentences, words):
    files = find_sources(corpora / path, module.SUFFIXES, "latin-1" if module is iwslt else "utf-8")
    lengths = [len(sentence.words) for file in files for sentence in module.read(file)]
    assert (len(lengths), sum(lengths)) == (sentences, words)
