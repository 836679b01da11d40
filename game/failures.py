"""Errors that the program survives. Whoever catches one reports it here, on any thread."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Listener = Callable[[str], object]
_listeners: list[Listener] = []


def described(what: str, error: BaseException) -> str:
    try:
        import traceback
    except (ImportError, OSError, SystemExit):  # the stick that we run from may have gone
        return f"{what}\n{type(error).__name__}: {error}"
    return f"{what}\n{''.join(traceback.format_exception(error))}".rstrip()


def report(what: str, error: BaseException) -> None:
    """With nobody listening, as under a command, it goes to standard error."""
    text = described(what, error)
    for listener in list(_listeners) or [lambda text: print(text, file=sys.stderr)]:
        listener(text)


@contextmanager
def heard_by(listener: Listener) -> Iterator[None]:
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)
