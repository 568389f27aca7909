"""`granular configs`."""

from argparse import Namespace

from granular_allennlp.folders import CONFIGS


def run(arguments: Namespace) -> None:
    print(CONFIGS)
