"""Where the configs and the sample are: at the root of a clone, or inside an installed package."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent

CONFIGS = _ROOT / "training_config"
FIXTURES = _ROOT / "fixtures"
