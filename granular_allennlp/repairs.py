"""Lets the unmodified AllenNLP 2.10.1 run on current libraries.

The `allennlp` command imports the affected modules before any plugin, so `granular_allennlp.pth`
calls `install` when Python starts. That only adds an import hook: each repair runs around the
import of the module that it names, and imports what it needs then.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

# A repair gets the function that executes its module's source.
type Execute = Callable[[], None]
type Repair = Callable[[Execute], None]


def _unavailable(name: str) -> Any:
    """A stand-in that can be imported and looked into, and says what is missing when called."""
    from unittest.mock import MagicMock

    class Unavailable(MagicMock):
        def __call__(self, *args: object, **kwargs: object) -> None:
            raise ImportError(f"this part of AllenNLP needs {name}, which is not installed")

    return Unavailable(name=name)


def _execute_with_modules(stand_ins: dict[str, object], execute: Execute) -> None:
    """Stand in for libraries during one import only, so that others still find them missing."""
    sys.modules.update(stand_ins)  # type: ignore[arg-type]
    try:
        execute()
    finally:
        for name in stand_ins:
            del sys.modules[name]


def _is_installed(name: str) -> bool:
    from importlib.util import find_spec

    return find_spec(name) is not None


def _push_to_hf(execute: Execute) -> None:
    """huggingface_hub 1.0 dropped `HfFolder` and `Repository`; only `push-to-hf` uses them."""
    from unittest.mock import patch

    gone = {name: _unavailable("huggingface_hub<1") for name in ("HfFolder", "Repository")}
    with patch.multiple("huggingface_hub", create=True, **gone):
        execute()


def _optimizers(execute: Execute) -> None:
    """transformers dropped its `AdamW` in favour of torch's, which always corrects the bias."""
    from unittest.mock import patch

    import torch

    class AdamW(torch.optim.AdamW):
        def __init__(self, *args: Any, correct_bias: bool = True, **kwargs: Any) -> None:
            if not correct_bias:
                raise ValueError("correct_bias=false went with transformers.AdamW; leave it out")
            super().__init__(*args, **kwargs)

    # Importing a name from transformers can replace its entry in `sys.modules`, so do that first.
    from transformers import Adafactor  # noqa: F401

    with patch("transformers.AdamW", AdamW, create=True):
        execute()


def _vision(execute: Execute) -> None:
    """AllenNLP always imports torchvision, which text does not need."""
    names = ["torchvision", "torchvision.ops", "torchvision.ops.boxes"]
    missing = [] if _is_installed("torchvision") else names
    _execute_with_modules(dict.fromkeys(missing, _unavailable("torchvision")), execute)


def _transformer_tokenizer(execute: Execute) -> None:
    """transformers 5 dropped two tokenizer methods, and a constructor argument that did nothing."""
    from allennlp.common import cached_transformers
    from transformers import PreTrainedTokenizerBase

    def encode_plus(self: Any, *args: Any, **kwargs: Any) -> Any:
        return self(*args, **kwargs)

    def build_inputs_with_special_tokens(self: Any, ids: list[int]) -> list[int]:
        probe = self("a", return_special_tokens_mask=True)
        special = probe["special_tokens_mask"]
        before, after = special.index(0), special[::-1].index(0)
        return [*probe["input_ids"][:before], *ids, *probe["input_ids"][len(special) - after :]]

    for method in (encode_plus, build_inputs_with_special_tokens):
        if not hasattr(PreTrainedTokenizerBase, method.__name__):
            setattr(PreTrainedTokenizerBase, method.__name__, method)

    original = cached_transformers.get_tokenizer

    def get_tokenizer(model_name: str, **kwargs: Any) -> Any:
        kwargs.pop("add_special_tokens", None)
        return original(model_name, **kwargs)

    cached_transformers.get_tokenizer = get_tokenizer
    execute()


def _schedulers(execute: Execute) -> None:
    """torch's `ReduceLROnPlateau` no longer takes `verbose`, which AllenNLP always passes."""
    from functools import wraps

    from torch.optim.lr_scheduler import ReduceLROnPlateau

    original = ReduceLROnPlateau.__init__

    @wraps(original)
    def __init__(self: Any, *args: Any, verbose: bool = False, **kwargs: Any) -> None:
        original(self, *args, **kwargs)

    ReduceLROnPlateau.__init__ = __init__  # type: ignore[method-assign]
    execute()


def _checkpointer(execute: Execute) -> None:
    """Checkpoints hold NumPy scalars, which `torch.load(weights_only=True)` must be told of."""
    import numpy
    import torch

    scalar = numpy.float64().__reduce__()[0]
    kinds = [type(numpy.dtype(name)) for name in ("float32", "float64", "int32", "int64", "bool")]
    allowed: list[Any] = [scalar, numpy.dtype, *kinds]
    torch.serialization.add_safe_globals(allowed)
    execute()


def _narrativeqa(execute: Execute) -> None:
    """On import this scorer downloads NLTK data and builds an object from py-rouge."""
    from types import SimpleNamespace
    from unittest.mock import patch

    stand_in = SimpleNamespace(Rouge=lambda **settings: _unavailable("py-rouge"))
    with patch("nltk.download"):
        _execute_with_modules({} if _is_installed("rouge") else {"rouge": stand_in}, execute)


def _flair(execute: Execute) -> None:
    """Flair 0.15 imports a class for scanned pages that transformers 5 dropped."""
    from unittest.mock import patch

    from transformers import AutoModel  # noqa: F401 (as in `_optimizers`)

    gone = "LayoutLMv2FeatureExtractor"
    stand_in = getattr(sys.modules["transformers"], gone, type(gone, (), {}))
    with patch(f"transformers.{gone}", stand_in, create=True):
        execute()


REPAIRS: dict[str, Repair] = {
    "allennlp.common.push_to_hf": _push_to_hf,
    "allennlp.training.optimizers": _optimizers,
    "allennlp.data.image_loader": _vision,
    "allennlp.modules.vision.grid_embedder": _vision,
    "allennlp.modules.vision.region_detector": _vision,
    "allennlp.data.tokenizers.pretrained_transformer_tokenizer": _transformer_tokenizer,
    "allennlp.training.learning_rate_schedulers.pytorch_lr_schedulers": _schedulers,
    "allennlp.training.checkpointer": _checkpointer,
    "allennlp_models.rc.tools.narrativeqa": _narrativeqa,
    "flair.embeddings.transformer": _flair,
}


class _RepairingFinder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in REPAIRS:
            return None
        from importlib.machinery import PathFinder

        spec: Any = PathFinder.find_spec(name, path, target)
        if spec is not None:
            execute = spec.loader.exec_module
            spec.loader.exec_module = lambda module: REPAIRS[name](lambda: execute(module))
        return spec


def install() -> None:
    """Add the import hook, once."""
    if _RepairingFinder not in sys.meta_path:
        sys.meta_path.insert(0, _RepairingFinder)
