"""Recreo, an arcade for school events."""

__version__ = "1.0.0"
