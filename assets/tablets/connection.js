// One encrypted WebSocket to the PC. game/tablets/web/server.py gives the order of the greeting.

import { Cipher, KEY_BYTES, joined } from "./cipher.js";

const LINE_END = 10;

export class Connection {
  /**
   * @param {object} on
   * @param {(pcKey: Uint8Array) => {keys: nacl.BoxKeyPair, secret: string} | null} on.hello
   *   Null refuses this PC.
   * @param {() => void} on.joined
   * @param {(message: any, files: Uint8Array) => Promise<void>} on.message Never two at once.
   * @param {() => void} on.closed
   */
  constructor(on) {
    this.on = on;
    this.heardAt = performance.now();
    /** How many messages have come, and have not been handled yet. */
    this.backlog = 0;
    /** @type {Cipher | null} */
    this.cipher = null;
    this.isOpen = true;
    this.queue = Promise.resolve();
    this.socket = new WebSocket(`ws://${location.host}/seat`);
    this.socket.binaryType = "arraybuffer";
    this.socket.onmessage = (event) => {
      this.heardAt = performance.now();
      this.backlog++;
      this.inTurn(() => this.receive(new Uint8Array(event.data)));
    };
    this.socket.onclose = () => this.inTurn(() => this.close());
  }

  /** @type {import("./input.js").Send} */
  send(kind, ...fields) {
    if (this.cipher && this.socket.readyState === WebSocket.OPEN) {
      this.socket.send(sealed(this.cipher, [kind, ...fields]).slice());
    }
  }

  close() {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.socket.close();
    this.on.closed();
  }

  /** @param {() => Promise<void> | void} step */
  inTurn(step) {
    this.queue = this.queue
      .then(() => (this.isOpen ? step() : undefined))
      .catch((error) => {
        console.error(error);
        this.close();
      });
  }

  /** @param {Uint8Array} data */
  async receive(data) {
    this.backlog--;
    if (this.cipher) {
      const whole = this.cipher.open(data);
      const end = whole.indexOf(LINE_END);
      const message = JSON.parse(new TextDecoder().decode(whole.subarray(0, end)));
      await this.on.message(message, whole.subarray(end + 1));
      return;
    }
    const pass = this.on.hello(data.subarray(0, KEY_BYTES));
    if (!pass) return this.close();
    this.cipher = new Cipher(data, pass.keys);
    this.socket.send(joined(this.cipher.greeting, sealed(this.cipher, ["join", pass.secret])));
    this.on.joined();
  }
}

/**
 * @param {Cipher} cipher
 * @param {unknown[]} message
 */
function sealed(cipher, message) {
  const text = JSON.stringify([Math.round(performance.now()), ...message]);
  return cipher.seal(new TextEncoder().encode(text));
}
