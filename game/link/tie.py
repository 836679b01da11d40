"""What a PC remembers of its link from one run to the next."""

from typing import Any, NamedTuple, Self


class Tie(NamedTuple):
    is_main: bool
    # On a station, the main PC's key, once known. On a main PC, that of the one it took over from.
    key: str = ""
    address: str = ""  # where a station last found the main PC
    admitted: bool = False  # whether the station has ever been let in, or been given the event
    listening: bool = False
    port: int = 0  # that a main PC was given, when any would do
    folder: str = ""
    called: str = ""
    locked: bool | None = None

    @classmethod
    def read(cls, stored: dict[str, Any]) -> Self:
        return cls(**{field: stored[field] for field in cls._fields if field in stored})
