"""Recreo, an arcade for schools."""

import os

__version__ = "2.0.0"

# Or pygame's greeting would be the first line of every command's output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
