"""Where the files that ship with Recreo are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel and a built program carry them inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
FONTS = _ROOT / "fonts"
WORDLISTS = _ROOT / "wordlists"
