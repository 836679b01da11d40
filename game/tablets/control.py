"""What the PC and its seats' process tell each other: one line of JSON for each message."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

PORT = 24712


class SeatsConfig(NamedTuple):
    """The PC's first message. A restarted process gets the same secrets and port."""

    pc: str
    language: str
    host: str
    port: int
    any_port: bool  # if that one is taken
    link_port: int
    link_key: str
    station_keys: Sequence[str]
    private_key: str  # in hexadecimal, as are the secret and browsers' keys
    secret: str  # it is in the QR code
    seed: int | None
    let_in: Sequence[str] = ()  # the browsers that typed the address, and that the teacher let in
    put_out: Sequence[str] = ()


class LetIn(NamedTuple):
    keys: Sequence[str]


class Dismiss(NamedTuple):
    """Disconnect the browser at this seat, and keep it out until it is let in again."""

    number: int


class Passwords(NamedTuple):
    """The hashes that this PC keeps, by player."""

    hashes: Mapping[str, str]


class ServerStatus(NamedTuple):
    """From the seats' process, once it listens and whenever one of the lists changes."""

    port: int
    waiting: Sequence[str]
    let_in: Sequence[str]
    put_out: Sequence[str]


class CannotServe(NamedTuple):
    """From the seats' process, which then ends."""

    why: str


ControlMessage = SeatsConfig | LetIn | Dismiss | Passwords | ServerStatus | CannotServe
_KINDS = {
    kind.__name__: kind
    for kind in (SeatsConfig, LetIn, Dismiss, Passwords, ServerStatus, CannotServe)
}


def encode(message: ControlMessage) -> bytes:
    return json.dumps([type(message).__name__, *message]).encode() + b"\n"


def read(lines: Iterable[bytes]) -> Iterator[ControlMessage]:
    """Skips a line that is no message, such as one cut short when its sender was killed."""
    for each in lines:
        if each.startswith(b'["') and each.endswith(b"]\n"):
            kind, *fields = json.loads(each)
            yield _KINDS[kind](*fields)
