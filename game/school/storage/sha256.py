"""SHA-256 for short texts, without hashlib, whose OpenSSL takes 4 MB on the first screen."""

import sys
from importlib import import_module

try:  # Python's own, as its `random` module also prefers
    _new = import_module("_sha2" if sys.version_info >= (3, 12) else "_sha256").sha256
except ImportError:
    from hashlib import sha256 as _new


def sha256(text: str) -> str:
    return str(_new(text.encode()).hexdigest())
