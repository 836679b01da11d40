// Sends fingers, the mouse and the keyboard to the seat. game/tablets/web/inputs.py reads them.

/** @typedef {(kind: string, ...fields: (string | number | boolean)[]) => void} Send */

const MOVE_EVERY_MS = 50; // a seat draws no more often
const WHEEL_EVERY_MS = 200; // a trackpad sends dozens for one flick
const MOST_FINGERS = 10;
const LONGEST_TEXT = 64;
// The seat uses these, so the browser must not.
const TAKEN = /^(Enter|Escape|Tab|Backspace|Delete|F1|Arrow.*|Page.*|Home|End)$/;
const NUMBER_ROW = /^(Digit[0-9]|Minus)$/;
const NUMBER_PAD = /^Numpad([0-9]|Enter|Subtract|Add|Decimal)$/;

/**
 * @param {import("./screen.js").Screen} screen
 * @param {Send} send
 */
export function listenToPointers(screen, send) {
  const { canvas } = screen;
  /** @type {(number | undefined)[]} The browser's id of each finger that is down. */
  const fingers = new Array(MOST_FINGERS).fill(undefined);
  let movedAt = 0;
  let wheeledAt = 0;

  /**
   * @param {"down" | "move" | "up"} action
   * @param {PointerEvent} event
   */
  function point(action, event) {
    // A touch that the system takes over must press nothing, so it lifts off the screen.
    const place = event.type === "pointercancel" ? [-1000, -1000] : screen.pixelAt(event);
    if (event.pointerType === "mouse") {
      if (event.button < 3) send("mouse", action, event.button + 1, ...place);
      return;
    }
    const finger = fingers.indexOf(action === "down" ? undefined : event.pointerId);
    if (finger < 0) return;
    fingers[finger] = action === "up" ? undefined : event.pointerId;
    send("finger", action, finger, ...place);
  }

  canvas.addEventListener("pointerdown", (event) => point("down", event));
  addEventListener("pointerup", (event) => point("up", event));
  addEventListener("pointercancel", (event) => point("up", event));
  addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && event.button >= 0) {
      // A second button, pressed or let go while the first is down.
      point(event.buttons & [1, 4, 2][event.button] ? "down" : "up", event);
    } else if (event.timeStamp - movedAt >= MOVE_EVERY_MS) {
      movedAt = event.timeStamp;
      point("move", event);
    }
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    if (event.deltaY && event.timeStamp - wheeledAt >= WHEEL_EVERY_MS) {
      wheeledAt = event.timeStamp;
      send("wheel", Math.sign(event.deltaY));
    }
  });
  // Safari zooms on a double tap whatever the style says.
  for (const type of ["contextmenu", "touchend"]) {
    canvas.addEventListener(type, (event) => event.cancelable && event.preventDefault());
  }
}

/**
 * Text is read from an unseen field, where the system puts accents on letters. The field takes the
 * focus at the first real key, so a tablet with none never raises its own keyboard.
 * @param {HTMLInputElement} field
 * @param {Send} send
 * @param {() => boolean} isSeated
 */
export function listenToKeys(field, send, isSeated) {
  /** @param {KeyboardEvent} event */
  function key(event) {
    if (!isSeated() || event.isComposing) return;
    const down = event.type === "keydown";
    const onPad = NUMBER_PAD.test(event.code);
    const name = onPad || NUMBER_ROW.test(event.code) ? event.code : event.key;
    const ctrl = event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
    if (down) field.focus();
    if (onPad || TAKEN.test(name)) event.preventDefault();
    // The seat repeats keys itself, and what is pasted arrives as text.
    if (event.repeat || !name || (ctrl && name !== "a")) return;
    send("key", name.slice(0, 30), down, event.shiftKey, ctrl);
  }

  function typed() {
    const characters = Array.from(field.value.replace(/[\p{Cc}\p{Cs}]/gu, ""));
    field.value = "";
    if (characters.length) send("text", characters.slice(0, LONGEST_TEXT).join(""));
  }

  addEventListener("keydown", key);
  addEventListener("keyup", key);
  field.addEventListener("compositionend", typed);
  field.addEventListener("input", (event) => {
    if (!(/** @type {InputEvent} */ (event).isComposing)) typed();
  });
}
