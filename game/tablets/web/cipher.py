"""Encrypts one connection with NaCl's box. assets/tablets/cipher.js is the other end."""

import secrets
from itertools import count

from nacl.bindings import crypto_box_afternm, crypto_box_beforenm, crypto_box_open_afternm

KEY_BYTES, SALT_BYTES = 32, 8
FROM_PC, FROM_BROWSER = b"\x00", b"\x01"


def new_salt() -> bytes:
    return secrets.token_bytes(SALT_BYTES)


class Cipher:
    """A nonce is both sides' salts, the sender, and the message's number.

    So a message cannot be replayed, reordered or sent back to its sender. Bytes that were not
    sealed for this place in this connection raise `nacl.exceptions.CryptoError`.
    """

    def __init__(self, own_key: bytes, their_key: bytes, salts: bytes, sender: bytes) -> None:
        self._key = crypto_box_beforenm(their_key, own_key)
        self._sending = salts + sender
        self._receiving = salts + (FROM_BROWSER if sender == FROM_PC else FROM_PC)
        self._sent, self._received = count(), count()

    def seal(self, data: bytes) -> bytes:
        return crypto_box_afternm(data, self._sending + next(self._sent).to_bytes(7), self._key)

    def open(self, data: bytes) -> bytes:
        nonce = self._receiving + next(self._received).to_bytes(7)
        return crypto_box_open_afternm(data, nonce, self._key)
