// Makes this browser a seat: it connects, shows the seat or a notice, and reconnects by itself.

import { hex, ownKeys } from "./cipher.js";
import { Connection } from "./connection.js";
import { listenToKeys, listenToPointers } from "./input.js";
import { Screen } from "./screen.js";
import { Sounds } from "./sound.js";

const SECRET_BYTES = 16;
// The PC sends something every second. After so long without, say so, and then dial again.
const LOST_AFTER_MS = 3000;
const REDIAL_AFTER_MS = 8000;
const NARROWEST_UPRIGHT = 700; // CSS pixels: a tablet can stand upright, and a phone cannot
/** @type {Record<string, number>} After these notices it dials again, in so many ms. */
const RETRY_MS = { lost: 500, full: 5000, closed: 5000 };
/** @type {Record<string, [label: string, action: () => void]>} After these it waits for a press. */
const BUTTONS = {
  wrong: ["ask", () => location.replace("/")],
  out: ["ask", () => location.replace("/")],
  elsewhere: ["here", () => location.reload()],
};

/** @param {string} id */
const element = (id) => /** @type {any} */ (document.getElementById(id));
const settings = JSON.parse(document.body.dataset.settings || "");
const screen = new Screen(element("screen"));
const sounds = new Sounds(settings.sounds);
const code = location.hash.length > 1 ? readCode(location.hash.slice(1)) : null;

/** "seated", or one of the notices. */
let state = "connecting";
/** @type {Connection | null} */
let connection = null;
/** @type {{pcKey: string, keys: nacl.BoxKeyPair} | null} */
let known = null;

/** @param {string} fragment */
function readCode(fragment) {
  try {
    const text = atob(fragment.replace(/-/g, "+").replace(/_/g, "/"));
    const bytes = Array.from(text, (letter) => letter.charCodeAt(0));
    return { secret: hex(bytes.slice(0, SECRET_BYTES)), pcKey: hex(bytes.slice(SECRET_BYTES)) };
  } catch (_notBase64) {
    return { secret: "", pcKey: "" };
  }
}

function mustTurn() {
  return innerHeight > innerWidth && innerWidth < NARROWEST_UPRIGHT;
}

/** @param {string} [next] */
function show(next = state) {
  state = next;
  const notice = state === "seated" && mustTurn() ? "turn" : state;
  const texts = settings.notices[document.documentElement.lang];
  const [label, action] = BUTTONS[notice] || [];
  document.body.dataset.state = notice;
  element("notice").hidden = notice === "seated";
  element("words").textContent = texts[notice] || "";
  Object.assign(element("action"), { hidden: !label, textContent: texts[label], onclick: action });
  if (label) element("action").focus();
}

/** @type {import("./input.js").Send} */
function send(kind, ...fields) {
  if (connection) connection.send(kind, ...fields);
}

function describeWindow() {
  const touch = matchMedia("(pointer: coarse)").matches;
  const density = Math.max(10, Math.min(1000, Math.round(100 * devicePixelRatio)));
  const sides = [innerWidth || 1, innerHeight || 1];
  send("window", ...(mustTurn() ? sides.reverse() : sides), density, touch);
  send("visible", !document.hidden && !mustTurn());
}

/** @param {Uint8Array} pcKey */
function greet(pcKey) {
  if (code && code.pcKey !== hex(pcKey)) {
    show("wrong");
    return null;
  }
  if (known && known.pcKey !== hex(pcKey)) {
    location.reload(); // Tablets has been opened again, perhaps by a newer Recreo
    return null;
  }
  known = known || { pcKey: hex(pcKey), keys: ownKeys(pcKey) };
  return { keys: known.keys, secret: code ? code.secret : "" };
}

/**
 * @param {any} message
 * @param {Uint8Array} files
 */
async function hear(message, files) {
  if (message.notice) return show(message.notice);
  await screen.take(message, files);
  if (connection && !connection.backlog) screen.paint();
  if (message.language) document.documentElement.lang = message.language;
  if (state !== "seated" && screen.strokes.length + Number(mustTurn())) show("seated");
  for (const name of message.sounds || []) sounds.play(name);
  if ("confirm" in message) send("shown", message.confirm);
}

function dial() {
  if (document.hidden) {
    // A forgotten tab must not take the seat from the one that is in use.
    document.addEventListener("visibilitychange", dial, { once: true });
    return;
  }
  screen.clear();
  connection = new Connection({ hello: greet, joined: describeWindow, message: hear, closed });
}

function closed() {
  connection = null;
  screen.clear();
  if (state in BUTTONS) return;
  if (!(state in RETRY_MS)) show("lost");
  setTimeout(dial, RETRY_MS[state]);
}

function watchSilence() {
  const silence = connection ? performance.now() - connection.heardAt : 0;
  if (connection && silence > REDIAL_AFTER_MS) connection.close();
  else if (silence > LOST_AFTER_MS && state === "seated") show("lost");
}

function start() {
  const isSeated = () => document.body.dataset.state === "seated";
  let resizing = 0;
  listenToPointers(screen, send);
  listenToKeys(element("typing"), send, isSeated);
  for (const type of ["pointerup", "touchend", "keydown"]) {
    addEventListener(type, () => sounds.wake(), true);
  }
  addEventListener("resize", () => {
    screen.fit();
    screen.paint();
    show();
    clearTimeout(resizing);
    resizing = setTimeout(describeWindow, 150);
  });
  addEventListener("blur", () => send("blur"));
  document.addEventListener("visibilitychange", describeWindow);
  addEventListener("hashchange", () => location.reload()); // a new code, scanned into this tab
  setInterval(watchSilence, 500);
  show();
  dial();
}

// Otherwise too-old.js speaks.
if ([window.PointerEvent, window.WebSocket, window.TextEncoder, [].flatMap].every(Boolean)) start();
