import os

import pytest
from hypothesis import settings

from tests.support import CORPORA, train

os.environ.pop("GRANULAR_DATA", None)
os.environ["OMP_NUM_THREADS"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def feature_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "granular_allennlp" / "features"


@pytest.fixture(scope="session")
def corpora():
    if not CORPORA.is_dir():
        pytest.skip("needs the real corpora in ../shared/corpora")
    return CORPORA


@pytest.fixture(scope="session")
def archive(tmp_path_factory):
    """The demo's model, which has every layer."""
    return train("demo", tmp_path_factory.mktemp("demo"))


@pytest.fixture(scope="session")
def bundle(archive, tmp_path_factory):
    from granular_allennlp.cli.main import main

    folder = tmp_path_factory.mktemp("export") / "bundle"
    assert main(["export", str(archive), str(folder)]) == 0
    return folder


@pytest.fixture(scope="session")
def analyser(bundle):
    from granular_allennlp import load

    return load(bundle)


@pytest.fixture(scope="session")
def predictor(archive):
    from allennlp.predictors import Predictor

    return Predictor.from_path(archive)
