// Encrypts one connection with NaCl's box. game/tablets/web/cipher.py is the other end.

export const KEY_BYTES = 32;
const SALT_BYTES = 8;
const FROM_PC = 0;
const FROM_BROWSER = 1;

/** @param {ArrayLike<number>} bytes */
export function hex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {ArrayLike<number>[]} parts */
export function joined(...parts) {
  return Uint8Array.from(parts.flatMap((part) => Array.from(part)));
}

/**
 * This browser's keys for one opening of Tablets. They are what brings it back to its seat.
 * @param {Uint8Array} pcKey
 */
export function ownKeys(pcKey) {
  let kept = { pc: hex(pcKey), key: Array.from(nacl.randomBytes(KEY_BYTES)) };
  try {
    const stored = JSON.parse(localStorage.getItem("recreo") || "{}");
    if (stored.pc === kept.pc) kept = stored;
    localStorage.setItem("recreo", JSON.stringify(kept));
  } catch (_forbidden) {
    // With storage switched off, only a reload loses the seat.
  }
  return nacl.box.keyPair.fromSecretKey(Uint8Array.from(kept.key));
}

export class Cipher {
  /**
   * @param {Uint8Array} hello The PC's key and salt.
   * @param {nacl.BoxKeyPair} keys
   */
  constructor(hello, keys) {
    const salt = nacl.randomBytes(SALT_BYTES);
    this.greeting = joined(keys.publicKey, salt);
    this.key = nacl.box.before(hello.subarray(0, KEY_BYTES), keys.secretKey);
    this.salts = joined(hello.subarray(KEY_BYTES), salt);
    this.counts = [0, 0];
  }

  /** @param {Uint8Array} data */
  seal(data) {
    return nacl.box.after(data, this.nextNonce(FROM_BROWSER), this.key);
  }

  /** @param {Uint8Array} data */
  open(data) {
    const opened = nacl.box.open.after(data, this.nextNonce(FROM_PC), this.key);
    if (!opened) throw new Error("This message is not from the PC.");
    return opened;
  }

  /** @param {number} sender */
  nextNonce(sender) {
    const nonce = joined(this.salts, [sender], new Uint8Array(7));
    new DataView(nonce.buffer).setUint32(20, this.counts[sender]++);
    return nonce;
  }
}
