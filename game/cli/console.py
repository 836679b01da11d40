"""Standard output and error, wherever the program was started from."""

import io
import os
import sys

# A Windows program with no console has nowhere to print.
is_missing = sys.stderr is None


def prepare() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115, PTH123
        elif isinstance(stream, io.TextIOWrapper):
            # Pupils' names must survive a pipe, whatever the system's code page.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
