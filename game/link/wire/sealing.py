"""The room code, and the key that is stretched from it to seal the share folder."""

import hashlib
import re
import secrets
from functools import lru_cache
from typing import NamedTuple

from nacl.exceptions import CryptoError
from nacl.pwhash import argon2id
from nacl.secret import SecretBox

from game.link.wire.packing import Malformed

# Crockford's base 32, which leaves out the letters that look like digits. Eight make 40 bits.
_SIGNS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")
_PASSES, _MEMORY = 8, 16 * 2**20


class RoomSecret(NamedTuple):
    id: str  # public: a salt, then a tag that tells the right code from a wrong one
    code: str  # such as K7QM-4XTD

    def seal(self, data: bytes) -> bytes:
        return bytes(SecretBox(self._key).encrypt(data))

    def unseal(self, data: bytes) -> bytes:
        try:
            return SecretBox(self._key).decrypt(data)
        except CryptoError:
            raise Malformed("seal") from None

    def digest(self, data: bytes) -> str:
        """A name for some content, which says nothing about it to anyone without the code."""
        return hashlib.blake2b(data, key=self._key, digest_size=8).hexdigest()

    @property
    def _key(self) -> bytes:
        return _stretch(self.id[:8], self.code)


def new_secret() -> RoomSecret:
    return _secret(secrets.token_hex(4), "".join(secrets.choice(_SIGNS) for _sign in range(8)))


def try_code(room_id: str, typed: str) -> RoomSecret | None:
    """Stretch a typed code into a key, in about 0.1 s. Case, spaces and hyphens are ignored."""
    signs = re.sub("[^0-9A-Z]", "", typed.upper()).translate(_LOOK_ALIKES)
    secret = _secret(room_id[:8], signs)
    return secret if secret.id == room_id else None


def _secret(salt: str, signs: str) -> RoomSecret:
    untagged = RoomSecret(salt, f"{signs[:4]}-{signs[4:]}")
    return untagged._replace(id=salt + untagged.digest(b"room code")[:8])


@lru_cache(maxsize=8)
def _stretch(salt: str, code: str) -> bytes:
    full_salt = f"recreo: {salt}".encode()
    return argon2id.kdf(SecretBox.KEY_SIZE, code.encode(), full_salt, _PASSES, _MEMORY)
