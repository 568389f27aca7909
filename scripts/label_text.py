"""Have a teacher label the unlabelled corpora, sampled by genre, as a treebank in shards.

    GRANULAR_DATA=corpora python scripts/label_text.py teacher/model.tar.gz silver/ --shards 18

Each shard has the same mix of genres. Finished shards are skipped, so a stopped run resumes. With
`--first 1 --step 2`, a second process takes every other shard.
"""

import argparse
import re
from collections.abc import Iterator
from itertools import batched, pairwise
from pathlib import Path
from random import Random

from allennlp.predictors import Predictor

import granular_allennlp.plugin  # noqa: F401
from granular_allennlp import Document, load
from granular_allennlp.formats import conllu, plain
from granular_allennlp.formats.files import find_sources
from granular_allennlp.pipeline.sentences import ends_by_rule
from granular_allennlp.plugin.data.locations import Location
from granular_allennlp.syntax.labelled import LabelledSentence
from granular_allennlp.text.documents import from_text

type Paragraph = tuple[tuple[str, ...], ...]

#: Each genre's corpus, the pattern of its files, and its words in a shard, while they last.
GENRES = [
    ("unlabelled_masc", "", 22_000),
    ("unlabelled_onestopenglish", "", 10_000),
    ("unlabelled_state_union", "", 8_000),
    ("unlabelled_oanc", "/travel_guides/", 14_000),
    ("unlabelled_oanc", "/non-fiction/", 16_000),
    ("unlabelled_oanc", "/911report/", 9_000),
    ("unlabelled_oanc", "/government/Media/", 5_000),
    ("unlabelled_oanc", "/government/(?!Media)", 5_000),
    ("unlabelled_oanc", "/plos/", 8_000),
    ("unlabelled_oanc", "/biomed/", 3_000),
]
#: The news files include other papers' articles, and `en` must not learn from this one's.
WSJ = re.compile(r"Wall\s+Street\s+Journal|\bWSJ\b|Dow\s+Jones")
MAX_SENTENCE_WORDS, MAX_PARAGRAPH_SENTENCES = 70, 8


def with_blank_lines(text: str) -> str:
    """Many files end a paragraph with a single line break, whether or not they are wrapped."""
    lines = [line.strip() for line in text.splitlines()]
    lengths = sorted(map(len, filter(None, lines))) or [0]
    width = lengths[len(lengths) * 9 // 10]
    ends = [
        width > 150 or (len(line) < 0.6 * width and not following[:1].islower())
        for line, following in pairwise([*lines, ""])
    ]
    return "".join(line + "\n" * (1 + end) for line, end in zip(lines, ends, strict=True))


def paragraphs(text: str) -> Iterator[Paragraph]:
    """Those that are mostly words, split into sentences by rule."""
    document = from_text(with_blank_lines(text))
    paragraph_ends, sentences = set(document.breaks), []
    ends = ends_by_rule(document.words, document.touching().tolist(), document.breaks)
    for start, end in pairwise([0, *ends]):
        sentences.append(tuple(document.words[start:end]))
        if end in paragraph_ends:
            for part in batched(sentences, MAX_PARAGRAPH_SENTENCES, strict=False):
                words = [word for sentence in part for word in sentence]
                is_prose = sum(map(str.isalpha, words)) >= len(words) / 2 and "\ufffd" not in words
                if is_prose and max(map(len, part)) <= MAX_SENTENCE_WORDS:
                    yield part
            sentences = []


def genre_shards(corpus: str, pattern: str, size: int) -> list[list[Paragraph]]:
    sources = find_sources(Location.find(corpus).path, plain.SUFFIXES)
    texts = ("".join(file.lines("replace")) for file in sources if re.search(pattern, file.name))
    found = sorted({part for text in texts if not WSJ.search(text) for part in paragraphs(text)})
    Random(0).shuffle(found)
    shards: dict[int, list[Paragraph]] = {}
    total = 0
    for paragraph in found:
        shards.setdefault(total // size, []).append(paragraph)
        total += sum(map(len, paragraph))
    return list(shards.values())


def write_shard(document: Document, shard: list[Paragraph], path: Path) -> None:
    firsts = [number == 0 for paragraph in shard for number in range(len(paragraph))]
    blocks = []
    for number, is_first in enumerate(firsts):
        words = document.words_of(number)
        layers = {name: labels[words] for name, labels in document.layers.items()}
        sentence = LabelledSentence(
            document.words[words], layers, heads=document.heads[words], starts_paragraph=is_first
        )
        blocks.append(conllu.format_sentence(sentence, number + 1))
    path.with_suffix(".ptb").write_text("\n".join(document.bracketed_trees) + "\n", "utf-8")
    # This file appears last and whole, so it shows that the shard is finished.
    path.with_suffix(".part").write_text("".join(blocks), "utf-8")
    path.with_suffix(".part").replace(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("teacher", type=Path, help="an archive, or a bundle's folder")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--shards", type=int, required=True, help="each has about 100,000 words")
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--step", type=int, default=1)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    genres = [genre_shards(*genre) for genre in GENRES]
    teacher = arguments.teacher
    analyser = load(teacher) if teacher.is_dir() else Predictor.from_path(teacher).analyser
    for number in range(arguments.first, arguments.shards, arguments.step):
        path = arguments.folder / f"{number:03}.conllu"
        shard = [part for shards in genres if number < len(shards) for part in shards[number]]
        if shard and not path.exists():
            document = analyser([sentence for paragraph in shard for sentence in paragraph])
            write_shard(document, shard, path)
            print(f"{path.name}: {len(document.words):,} words", flush=True)


if __name__ == "__main__":
    main()
