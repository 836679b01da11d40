// Plays the arcade's sounds by name.

export class Sounds {
  /** @param {string[]} names */
  constructor(names) {
    this.names = names;
    /** @type {AudioContext | null} */
    this.audio = null;
    /** @type {Map<string, AudioBuffer>} */
    this.loaded = new Map();
  }

  /** Call it for each tap or key. Browsers allow sound only after one, and iOS after each sleep. */
  wake() {
    const Context = window.AudioContext || window.webkitAudioContext;
    if (!Context) return;
    if (!this.audio) {
      this.audio = new Context();
      for (const name of this.names) this.load(this.audio, name);
    }
    if (this.audio.state !== "running") this.audio.resume().catch(() => {});
  }

  /**
   * @param {AudioContext} audio
   * @param {string} name
   */
  async load(audio, name) {
    try {
      const file = await (await fetch(`${name}.wav`)).arrayBuffer();
      await audio.decodeAudioData(file, (sound) => this.loaded.set(name, sound));
    } catch (_failure) {
      // The game goes on without this sound.
    }
  }

  /** @param {string} name */
  play(name) {
    const sound = this.loaded.get(name);
    if (!this.audio || this.audio.state !== "running" || !sound) return;
    const source = this.audio.createBufferSource();
    source.buffer = sound;
    source.connect(this.audio.destination);
    source.start();
  }
}
