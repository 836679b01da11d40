"""A PC's key pair, and the short name and three pictures that stand for a public key."""

import hashlib
import re
from functools import lru_cache
from typing import NamedTuple

import zmq
from zmq.utils import z85

from game.link.view import Pictures

# Two versions must show the same pictures for the same key, so this list never changes.
PICTURES = (
    "airplane", "alarm-clock", "anchor", "balloon", "banana", "bell", "bicycle", "butterfly",
    "cactus", "camera", "candle", "carrot", "castle", "cherries", "crescent-moon", "crown",
    "drum", "evergreen-tree", "fire", "four-leaf-clover", "gem-stone", "grapes", "guitar",
    "hammer", "honeybee", "house", "ice-cream", "key", "kite", "lady-beetle", "lemon",
    "light-bulb", "locomotive", "magnet", "mushroom", "octopus", "owl", "pencil", "pineapple",
    "pizza", "rainbow", "red-apple", "robot", "rocket", "sailboat", "scissors", "snail",
    "snowman", "soccer-ball", "spouting-whale", "star", "strawberry", "sun", "sunflower",
    "teddy-bear", "tent", "tractor", "trophy", "trumpet", "turtle", "umbrella", "volcano",
    "watermelon", "wrapped-gift",
)  # fmt: skip


class KeyPair(NamedTuple):
    """A PC's keys, in hexadecimal. The secret one never leaves the data folder."""

    public: str
    secret: str


def new_keys() -> KeyPair:
    public, secret = zmq.curve_keypair()
    return KeyPair(z85.decode(public).hex(), z85.decode(secret).hex())


def is_key(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch("[0-9a-f]{64}", value) is not None


def short_name(key: str) -> str:
    """What a PC's files in a share folder start with."""
    return hashlib.sha256(key.encode()).hexdigest()[:16]


@lru_cache(maxsize=16)
def pictures(key: str) -> Pictures:
    """Three different pictures that stand for a key, in one of 249,984 orders."""
    number, left = int(short_name(key), 16), list(PICTURES)
    chosen = []
    for _picture in range(3):
        number, index = divmod(number, len(left))
        chosen.append(f"link/{left.pop(index)}")
    return tuple(chosen)
