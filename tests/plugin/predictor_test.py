import json
import shutil

import pytest

from granular_allennlp.syntax.errors import InputError
from tests.support import FIXTURES, STORY, command, train


def predict(archive, path, *options):
    output = path.with_name("out.jsonl")
    done = command(
        "allennlp",
        *("predict", archive, path, "--output-file", output, "--silent"),
        *("--include-package", "granular_allennlp", *options),
        cwd=path.parent,
    )
    assert done.returncode == 0, done.stderr.decode()
    return [json.loads(line)["sentences"] for line in output.read_text().splitlines()]


def words(sentences):
    return [token["text"] for sentence in sentences for token in sentence["tokens"]]


def test_takes_text_and_json_lines_after_the_training_data_is_gone(tmp_path):
    data = shutil.copytree(FIXTURES, tmp_path / "data")
    paths = json.dumps(
        {"gum": str(data / "train/sample.conllu"), "conll2000": str(data / "chunks.txt")}
    )
    changes = f"{{num_epochs:: 1, train_data_path: {paths}, validation_data_path: {paths}}}"
    archive = train("pos_chunk", tmp_path, changes)
    shutil.rmtree(data)
    lines = [
        "\ufeffDogs bark. Zoë naps.",
        "",
        '{"text": "Go\\n\\nnow"}',
        '{"tokens": ["a b", "c."]}',
    ]
    (tmp_path / "in.txt").write_bytes("\r\n".join([*lines, "{not json"]).encode())
    plain, text, tokens, braces = predict(archive, tmp_path / "in.txt", "--batch-size", 3)
    assert [(s["text"], s["start"]) for s in plain] == [("Dogs bark.", 0), ("Zoë naps.", 11)]
    assert list(plain[0]["tokens"][0]) == ["text", "start", "end", "xpos", "chunk"]
    assert [sentence["text"] for sentence in text] == ["Go", "now"]
    assert (words(tokens), words(braces)) == (["a b", "c."], ["{", "not", "json"])


def test_with_the_dataset_reader_it_reads_running_text(archive, bundle, tmp_path):
    path = tmp_path / "story.txt"
    path.write_bytes(("\ufeff" + STORY.replace("\n", "\r\n")).encode())
    parsed = command("granular", "parse", path, "--model", bundle, "--format", "json")
    expected = list(map(json.loads, parsed.stdout.splitlines()))
    assert predict(archive, path, "--use-dataset-reader") == [expected]


def test_takes_labelled_instances_too(predictor):
    instance = next(predictor._dataset_reader.read(str(FIXTURES / "dev/sample.conllu")))
    (sentence,) = predictor.predict_instance(instance)["sentences"]
    assert sentence["text"] == "The farmer sold three horses at the market ."


def test_takes_long_unpunctuated_text(predictor):
    text = "so we waited on the bridge and the train was late " * 500
    assert words(predictor.predict(text)["sentences"]) == text.split()


def test_empty_text_has_no_sentences(predictor):
    assert predictor.predict(" ") == {"sentences": []}


def test_json_without_text_is_refused(predictor):
    with pytest.raises(InputError, match='needs a string as "text"'):
        predictor.predict_json({"body": "Dogs bark."})
    with pytest.raises(InputError, match="not valid JSON"):
        predictor.load_line('{"text": "Dogs bark."\n')
