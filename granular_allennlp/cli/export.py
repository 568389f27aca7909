"""`granular export`."""

import logging
from argparse import Namespace

from granular_allennlp.cli.output import scratch_beside
from granular_allennlp.cli.stack import require_training_stack
from granular_allennlp.runtime.bundle import FILES, MANIFEST
from granular_allennlp.syntax.errors import InputError


def run(arguments: Namespace) -> None:
    destination = arguments.bundle.resolve()
    if destination.is_file():
        raise InputError(f"{arguments.bundle}: is a file, and a bundle is a folder")
    present = list(destination.glob("*"))
    if present and not (destination / MANIFEST).exists():
        raise InputError(f"{arguments.bundle}: is not empty and is not a bundle")
    if not arguments.archive.exists():
        raise InputError(f"{arguments.archive}: no such file")
    require_training_stack("export", ("torch", "allennlp", "onnx"))
    logging.getLogger("allennlp").setLevel(logging.ERROR)
    from granular_allennlp.export.archive import open_archive
    from granular_allennlp.export.graphs import make_bundle

    bundle = make_bundle(*open_archive(arguments.archive), int8=arguments.int8)
    destination.parent.mkdir(parents=True, exist_ok=True)
    with scratch_beside(destination) as scratch:
        bundle.write(scratch)
        destination.mkdir(exist_ok=True)
        for name in FILES:
            (destination / name).unlink(missing_ok=True)
        # Other files in the folder are left alone. The manifest goes last: it vouches for the rest.
        for file in sorted(scratch.iterdir(), key=lambda file: file.name == MANIFEST):
            file.replace(destination / file.name)
