// Draws each kind of stroke as game/ui/shapes.py does. Lengths are in the seat's pixels.

/** @typedef {[x: number, y: number, width: number, height: number]} Rect */
/**
 * @typedef {object} Easel
 * @property {CanvasRenderingContext2D} pen
 * @property {Rect} whole The canvas, which may reach beyond the seat's own screen.
 * @property {(number: number) => CanvasImageSource} picture
 */

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Rect} rect
 * @param {number} radius
 */
function trace(pen, [x, y, width, height], radius) {
  pen.moveTo(x + radius, y);
  pen.arcTo(x + width, y, x + width, y + height, radius);
  pen.arcTo(x + width, y + height, x, y + height, radius);
  pen.arcTo(x, y + height, x, y, radius);
  pen.arcTo(x, y, x + width, y, radius);
  pen.closePath();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Rect} rect
 * @param {number} radius
 * @param {string | null} fill
 * @param {number} line
 * @param {string} ink
 */
function rounded(pen, rect, radius, fill, line, ink) {
  const [x, y, width, height] = rect;
  const outer = Math.min(Math.max(radius, line), width >> 1, height >> 1);
  if (outer < 1) return;
  const edge = Math.min(line, outer);
  /** @type {Rect} */
  const inside = [x + edge, y + edge, width - 2 * edge, height - 2 * edge];
  if (edge) {
    pen.beginPath();
    trace(pen, rect, outer);
    if (!fill) trace(pen, inside, outer - edge);
    pen.fillStyle = ink;
    pen.fill("evenodd");
  }
  if (fill) {
    pen.beginPath();
    trace(pen, inside, outer - edge);
    pen.fillStyle = fill;
    pen.fill();
  }
}

/** @type {Record<string, (easel: Easel, rect: Rect, ...details: any[]) => void>} */
export const STROKES = {
  paper({ pen, whole }, _rect, step, line, paper, grid) {
    const [left, top, width, height] = whole;
    pen.fillStyle = paper;
    pen.fillRect(left, top, width, height);
    pen.fillStyle = grid;
    for (let x = left - (left % step); x < left + width; x += step) {
      pen.fillRect(x, top, line, height);
    }
    for (let y = top - (top % step); y < top + height; y += step) {
      pen.fillRect(left, y, width, line);
    }
  },

  dim({ pen, whole }, _rect, colour) {
    pen.globalCompositeOperation = "multiply";
    pen.fillStyle = colour;
    pen.fillRect(...whole);
    pen.globalCompositeOperation = "source-over";
  },

  flood({ pen }, rect, colour) {
    pen.fillStyle = colour;
    pen.fillRect(...rect);
  },

  sticker({ pen }, [x, y, width, height], radius, depth, fill, line, ink) {
    const face = height - depth;
    const foot = Math.min(face, 2 * radius + depth);
    if (depth) rounded(pen, [x, y + height - foot, width, foot], radius, ink, 0, ink);
    rounded(pen, [x, y, width, face], radius, fill, line, ink);
  },

  bar({ pen }, rect, left, right, fill, line, ink) {
    pen.save();
    pen.beginPath();
    pen.rect(...rect);
    pen.clip();
    rounded(pen, [left, rect[1], right - left, rect[3]], rect[3], fill, line, ink);
    pen.restore();
  },

  arc({ pen }, [x, y, side], thickness, degrees, colour) {
    const [half, top] = [side / 2, -Math.PI / 2];
    pen.beginPath();
    pen.arc(x + half, y + half, half - thickness / 2, top, top + (degrees * Math.PI) / 180);
    pen.lineWidth = thickness;
    pen.strokeStyle = colour;
    pen.stroke();
  },

  picture({ pen, picture }, rect, number) {
    pen.drawImage(picture(number), ...rect);
  },

  tiles({ pen, picture }, [x, y, _width, side], ...numbers) {
    numbers.forEach((number, place) => pen.drawImage(picture(number), x + place * side, y));
  },
};
