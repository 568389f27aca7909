"""`allennlp predict` beside allennlp-models' `crf_tagger`: python benchmarks/predicting.py TEXT

Both are 3-layer BiLSTM-CRFs, 256 wide, over words and characters. They learn `en`'s tags for the
start of TEXT in one epoch, since accuracy does not matter here. Ours is given raw sentences, and
the peer is given tokens, which spares it spaCy's tokenizer. Commands are timed whole.
"""

import argparse
import json
import os
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from commands import run
from timing import best_seconds, machine

from granular_allennlp import load
from granular_allennlp.formats import conllu

WIDTH, DEPTH, WORD_DIM, CHARACTER_DIM, FILTERS = 256, 3, 100, 24, 96
_TRAINING_CHARACTERS = 30_000


def our_config(data: Path) -> dict[str, object]:
    kinds = {"words": {"type": "granular_word"}, "characters": {"type": "granular_characters"}}
    embedders = {
        "words": kinds["words"] | {"embedding_dim": WORD_DIM, "vocab_namespace": "words"},
        "characters": kinds["characters"] | {"num_filters": FILTERS},
    }
    widths = [WORD_DIM + FILTERS] + [WIDTH] * (DEPTH - 1)
    tower = [{"type": "granular_bilstm", "input_dim": dim, "output_dim": WIDTH} for dim in widths]
    return {
        "dataset_reader": {"type": "granular_conllu", "token_indexers": kinds},
        "train_data_path": str(data),
        "model": {
            "type": "granular",
            "embedder": {"token_embedders": embedders},
            "towers": {"tagger": tower},
            "heads": {"xpos": {"type": "crf", "tower": "tagger"}},
        },
    }


def peer_config(data: Path) -> dict[str, object]:
    indexers = {"tokens": "single_id", "spelling": {"type": "characters", "min_padding_length": 4}}
    filters = {"embedding_dim": CHARACTER_DIM, "num_filters": FILTERS, "ngram_filter_sizes": [4]}
    spelling = {
        "type": "character_encoding",
        "embedding": {"embedding_dim": CHARACTER_DIM, "vocab_namespace": "token_characters"},
        "encoder": {"type": "cnn"} | filters,
    }
    sizes = {"input_size": WORD_DIM + FILTERS, "hidden_size": WIDTH // 2, "num_layers": DEPTH}
    return {
        "dataset_reader": {"type": "sequence_tagging", "token_indexers": indexers},
        "train_data_path": str(data),
        "model": {
            "type": "crf_tagger",
            "text_field_embedder": {
                "token_embedders": {"tokens": {"embedding_dim": WORD_DIM}, "spelling": spelling}
            },
            "encoder": {"type": "lstm", "bidirectional": True} | sizes,
        },
    }


def trained(config: dict[str, object], folder: Path, package: str) -> list[object]:
    """The arguments that name the archive, and the package that it needs."""
    trainer = {"optimizer": "adam", "num_epochs": 1, "run_confidence_checks": False}
    path = folder.with_suffix(".json")
    path.write_text(json.dumps(config | {"data_loader": {"batch_size": 32}, "trainer": trainer}))
    run("allennlp", "train", path, "-s", folder, "--include-package", package)
    return ["--include-package", package, folder / "model.tar.gz"]


def tagged(text: str, path: Path, tag: str = "") -> int:
    """Write the text's sentences for each system, and give the number of words."""
    document = load()(text)
    rows = (
        " ".join(f"{token.text}###{tag or token.xpos}" for token in sentence.tokens)
        for sentence in document.sentences
    )
    path.with_suffix(".tags").write_text("\n".join(rows), "utf-8")
    lines = (json.dumps({"text": sentence.text}) for sentence in document.sentences)
    path.with_suffix(".jsonl").write_text("\n".join(lines), "utf-8")
    path.with_suffix(".conllu").write_text("".join(conllu.write([document])), "utf-8")
    return len(document.words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    text = parser.parse_args().text.read_text("utf-8-sig")
    os.environ["OMP_NUM_THREADS"] = "1"
    print(f"{machine()}\n\n| words | batch | `crf_tagger`, words a second | ours | ratio |")
    print("|---|---|---|---|---|")
    with TemporaryDirectory() as name:
        folder = Path(name)
        tags, lines, trees = (folder / f"data.{kind}" for kind in ("tags", "jsonl", "conllu"))
        tagged(text[:_TRAINING_CHARACTERS], tags)
        ours = trained(our_config(trees), folder / "ours", "granular_allennlp")
        peer = trained(peer_config(tags), folder / "peer", "allennlp_models.tagging")
        # The peer's predictor loads a spaCy pipeline, whether or not it is used.
        spacy.blank("en").to_disk(folder / "blank")
        blank = json.dumps({"language": str(folder / "blank")})
        peer += [tags, "--use-dataset-reader", "--predictor-args", blank]
        for part, size in ((text[: len(text) // 10], 1), (text, 64)):
            count = tagged(part, tags, "NN")  # The peer's reader wants a tag that it knows.
            options = ("--silent", "--output-file", os.devnull, "--batch-size", size)
            predict = partial(run, "allennlp", "predict", *options)
            jobs = {"peer": partial(predict, *peer), "ours": partial(predict, *ours, lines)}
            theirs, own = (count / time for time in best_seconds(jobs, rounds=1).values())
            print(f"| {count:,} | {size} | {theirs:,.0f} | {own:,.0f} | {own / theirs:.2f} |")


if __name__ == "__main__":
    main()
