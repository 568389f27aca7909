import io
import json
import subprocess
import sys
from pathlib import Path

from granular_allennlp.formats.files import Source

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "fixtures"
CONFIGS = ROOT / "training_config"
CORPORA = ROOT.parent / "shared" / "corpora"
STORY = (FIXTURES / "story.txt").read_text(encoding="utf-8")


def source(content, name="file", encoding="utf-8"):
    data = content.encode() if isinstance(content, str) else content
    return Source(name, lambda: io.BytesIO(data), encoding)


def config_file(name, folder, changes="{}"):
    """A config of ours plus some Jsonnet, in which `embedders` and `adamw` are at hand."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "config.jsonnet"
    path.write_text(
        f"local embedders = import {json.dumps(str(CONFIGS / 'embedders.libsonnet'))};\n"
        f"local adamw = import {json.dumps(str(CONFIGS / 'adamw.libsonnet'))};\n"
        f"(import {json.dumps(str(CONFIGS / f'{name}.jsonnet'))}) + {changes}"
    )
    return path


def train(name, folder, changes="{}", **options):
    from allennlp.commands.train import train_model_from_file

    import granular_allennlp.plugin  # noqa: F401

    train_model_from_file(config_file(name, folder, changes), folder / "out", **options)
    return folder / "out" / "model.tar.gz"


def training_run(name, folder, changes="{}"):
    """The model, loaders and trainer of a config, built and not yet run."""
    from allennlp.commands.train import TrainModel
    from allennlp.common import Params
    from allennlp.common.util import prepare_environment

    import granular_allennlp.plugin  # noqa: F401

    params = Params.from_file(config_file(name, folder, changes))
    prepare_environment(params)
    return TrainModel.from_params(params, serialization_dir=str(folder), local_rank=0)


def command(program, *arguments, **options):
    """Run one of the environment's commands as a user would."""
    words = [Path(sys.executable).parent / program, *map(str, arguments)]
    return subprocess.run(words, capture_output=True, timeout=600, **options)


def analysis(document):
    """Everything but the offsets."""
    return [[(t.text, t.upos, t.xpos, t.chunk) for t in s.tokens] for s in document.sentences]


def parses(document):
    return [([(t.head, t.relation) for t in s.tokens], s.tree) for s in document.sentences]
