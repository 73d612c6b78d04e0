// What is worth looking up for: the bell, and a win.
import { byId, fill, make, word } from "./dom.js";

const CONFETTI = 40;
const BELL_MS = 1300;
let last;

export function showMoment({ moment, view }) {
  fill(byId("confetti"), view.won && moment.id, () => view.won && Array.from({ length: CONFETTI }, scrap));
  const fresh = last !== undefined && moment.id !== last;
  last = moment.id;
  // A win that the page doesn't stay on, as in a series, is cheered all the same.
  if (fresh && moment.sounds.includes("win") && !view.won) byId("confetti").replaceChildren(...Array.from({ length: CONFETTI }, scrap));
  if (!fresh || !moment.sounds.includes("bell")) return;
  const bell = make("div", {}, make("img", { src: "/static/icon.svg", alt: "" }), make("b", {}, word("bell")));
  byId("bell").replaceChildren(bell);
  setTimeout(() => bell.remove(), BELL_MS);
}

function scrap() {
  const piece = make("i");
  for (const name of ["--across", "--wait", "--hue"]) piece.style.setProperty(name, Math.random());
  return piece;
}
