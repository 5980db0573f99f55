"""Where the shipped folders are: inside the package in a wheel, beside `app/` in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]

MIGRATIONS = _ROOT / "migrations"
MODELS = _ROOT / "models"
STATIC = _ROOT / "static"
TEMPLATES = _ROOT / "templates"
