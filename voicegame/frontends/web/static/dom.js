// Builds the page. Strings only ever become text nodes, so a player's name can't become markup.
import words from "./words.js";

export const byId = (id) => document.getElementById(id);

export const word = (key, values = {}) => words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

// make("p.note", { id: "x", onclick }, "text", child). Null and false are left out.
export function make(kind, attributes = {}, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  element.append(...children.flat(2).filter(Boolean));
  return element;
}

// Its key stands for what it does: see taps.js.
export const button = (label, onclick, more = {}) =>
  make("button", { type: "button", "data-key": more["aria-label"] ?? label, onclick, ...more }, label);

const shown = new WeakMap();

// Rebuilds an element only when its data has changed, and keeps the keyboard's place in it, and words half typed.
export function fill(element, data, build) {
  const now = JSON.stringify(data);
  if (shown.get(element) === now) return;
  shown.set(element, now);
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  if (focused) focused.dataset.replaced = true;
  element.replaceChildren(...[build()].flat().filter(Boolean));
  const again = focused && [...element.querySelectorAll("[data-key]")].find((it) => it.dataset.key === focused.dataset.key);
  if (again && focused.type === "text" && focused.value !== focused.defaultValue) again.value = focused.value;
  again?.focus({ preventScroll: true });
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// The largest type at which it all shows, down to the smallest that its style allows.
export function fitText(element) {
  for (let size = 100; size >= 50; size -= 10) {
    element.style.setProperty("--fit", size / 100);
    if (element.scrollHeight <= element.clientHeight + 1 && element.scrollWidth <= element.clientWidth + 1) return true;
  }
  return false;
}

let initials = new Map();

// Two letters for each player, and never the same two. A team has one of each name.
export function nameCounters(players) {
  initials = new Map();
  for (const { colour, name } of players) {
    if (initials.has(colour)) continue;
    const [first, ...rest] = [...name.replace(/^(.).* \+ /u, "$1").replace(/[^\p{L}\p{N}]/gu, "")].concat([...colour]);
    const taken = [...initials.values()];
    initials.set(colour, rest.map((second) => first.toUpperCase() + second).find((two) => !taken.includes(two)));
  }
  for (const each of document.querySelectorAll(".counter")) each.dataset.letters = letters(each.dataset.colour);
}

const letters = (colour) => initials.get(colour) ?? colour[0].toUpperCase();

// A counter says whose it is, so that colour is never the only sign.
export const counter = (colour) => make("span.counter", { "data-colour": colour, "data-letters": letters(colour), "aria-hidden": "true" });

export const hasCounter = (colour) => Boolean(colour) && !["you", "computer"].includes(colour);

// The one large thing on a small screen. A live buzzer takes its place.
export const big = (kind, ...children) => make(`section.big.${kind}`, {}, children);

export const remembered = {
  // Storage can be switched off or full, and the game must not mind.
  get(key) {
    try { return JSON.parse(localStorage.getItem(key)); } catch { return null; }
  },
  set(key, value) {
    try { localStorage.setItem(key, JSON.stringify(value)); return true; } catch { return false; }
  },
};

export const titled = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const portrait = (face) => face.photo || face.url;
