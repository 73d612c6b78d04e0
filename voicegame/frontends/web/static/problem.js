// Why something didn't count, over the top of the page for a few seconds.
import { byId, setText } from "./dom.js";

const MS = 3000;
const MS_A_LETTER = 45;
const box = byId("problem");
let shown;

export function problem(text) {
  // Nothing shows over an open dialog but what is in it.
  const top = [...document.querySelectorAll("dialog[open]")].pop() ?? document.querySelector("main");
  if (box.parentElement !== top) top.prepend(box);
  setText(box, text);
  clearTimeout(shown);
  if (byId("door").hidden) shown = setTimeout(() => setText(box, ""), MS + MS_A_LETTER * text.length);
}
