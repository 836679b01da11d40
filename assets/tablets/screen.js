// Keeps the seat's frame and pictures, and paints the canvas. See game/tablets/seats/frames.py.

import { STROKES } from "./strokes.js";

/** @typedef {import("./strokes.js").Rect} Rect */
/** @typedef {[kind: string, x: number, y: number, w: number, h: number, ...any[]]} Stroke */
/**
 * @typedef {object} Frame
 * @property {(Stroke | [first: number, count: number])[]} [strokes]
 * @property {[number: number, bytes: number][]} [pictures]
 * @property {number[]} [forget]
 * @property {[number, number]} [size]
 */

/** @param {Uint8Array} file */
async function decoded(file) {
  const blob = new Blob([file.slice()], { type: "image/png" });
  if ("createImageBitmap" in window) return createImageBitmap(blob);
  const image = new Image(); // Safari before 15
  image.src = URL.createObjectURL(blob);
  await image.decode();
  URL.revokeObjectURL(image.src);
  return image;
}

export class Screen {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.size = [1280, 720];
    /** @type {Rect} */
    this.whole = [0, 0, 1280, 720];
    /** @type {Stroke[]} */
    this.strokes = [];
    /** @type {Map<number, ImageBitmap | HTMLImageElement>} */
    this.pictures = new Map();
    /** @type {Stroke[] | null} The strokes that came or went since the last paint. Null is all. */
    this.changed = null;
  }

  /** Forget everything, as the PC does at each new connection. */
  clear() {
    this.forget([...this.pictures.keys()]);
    this.strokes = [];
    this.fit();
  }

  /**
   * @param {Frame} frame
   * @param {Uint8Array} files
   */
  async take(frame, files) {
    let end = 0;
    await Promise.all(
      (frame.pictures || []).map(async ([number, bytes]) => {
        end += bytes;
        this.pictures.set(number, await decoded(files.subarray(end - bytes, end)));
      }),
    );
    if (frame.strokes) this.follow(frame.strokes);
    this.forget(frame.forget || []);
    if (frame.size) {
      this.size = frame.size;
      this.fit();
    }
  }

  /** @param {NonNullable<Frame["strokes"]>} differences */
  follow(differences) {
    const last = this.strokes;
    /** @type {Stroke[]} */
    const changed = [];
    let next = 0; // the first of the last frame's strokes that has not been passed
    this.strokes = differences.flatMap((each) => {
      if (each.length > 2) {
        changed.push(/** @type {Stroke} */ (each));
        return [/** @type {Stroke} */ (each)];
      }
      const [first, count] = /** @type {number[]} */ (each);
      const run = last.slice(first, first + count);
      changed.push(...(first < next ? run : last.slice(next, first)));
      next = Math.max(next, first + count);
      return run;
    });
    this.changed = this.changed && this.changed.concat(changed, last.slice(next));
  }

  /** @param {number[]} numbers */
  forget(numbers) {
    for (const number of numbers) {
      const picture = this.pictures.get(number);
      if (picture && "close" in picture) picture.close();
      this.pictures.delete(number);
    }
  }

  /** Give the canvas the window's shape, with the seat's screen in its middle. */
  fit() {
    const { canvas } = this;
    const [width, height] = this.size;
    const [across, down] = [canvas.clientWidth || 1, canvas.clientHeight || 1];
    const zoom = Math.min(across / width, down / height);
    canvas.width = Math.min(Math.round(across / zoom), 3 * width);
    canvas.height = Math.min(Math.round(down / zoom), 4 * height);
    const [left, top] = [(canvas.width - width) >> 1, (canvas.height - height) >> 1];
    this.whole = [-left, -top, canvas.width, canvas.height];
    this.pen.setTransform(1, 0, 0, 1, left, top);
    this.changed = null;
  }

  /**
   * The seat's pixel under a pointer.
   * @param {PointerEvent} event
   */
  pixelAt(event) {
    const [left, top, width, height] = this.whole;
    const box = this.canvas.getBoundingClientRect();
    const x = left + ((event.clientX - box.left) / box.width) * width;
    const y = top + ((event.clientY - box.top) / box.height) * height;
    return [Math.round(x), Math.round(y)];
  }

  /** Paint the rectangle that holds all that has changed. */
  paint() {
    const { pen, whole, changed } = this;
    this.changed = [];
    if (changed && !changed.length) return;
    const area = changed && !changed.some(coversAll) ? around(changed) : whole;
    const [left, top, width, height] = area;
    /** @param {number} number */
    const picture = (number) => /** @type {CanvasImageSource} */ (this.pictures.get(number));
    pen.save();
    pen.beginPath();
    pen.rect(left, top, width, height);
    pen.clip();
    for (const stroke of this.strokes) {
      const [kind, x, y, w, h, ...details] = stroke;
      const touches = x < left + width && left < x + w && y < top + height && top < y + h;
      if (touches || coversAll(stroke)) {
        STROKES[kind]({ pen, whole, picture }, [x, y, w, h], ...details);
      }
    }
    pen.restore();
  }
}

/** @param {Stroke} stroke */
function coversAll([kind]) {
  return kind === "paper" || kind === "dim";
}

/**
 * @param {Stroke[]} strokes
 * @returns {Rect}
 */
function around(strokes) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [_kind, x, y, width, height] of strokes) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  return [left, top, right - left, bottom - top];
}
