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

const shown = new WeakMap();

// Rebuilds an element only when its data has changed, and keeps the keyboard's place in it.
export function fill(element, data, build) {
  const now = JSON.stringify(data);
  if (shown.get(element) === now) return;
  shown.set(element, now);
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...[build()].flat().filter(Boolean));
  const again = focused && [...element.querySelectorAll("[data-key]")].find((it) => it.dataset.key === focused.dataset.key);
  again?.focus({ preventScroll: true });
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// A counter carries its colour's initial, so that colour is never the only sign.
export const counter = (colour) =>
  make("span.counter", { "data-colour": colour, "data-letter": colour[0].toUpperCase(), "aria-hidden": "true" });

export const remembered = {
  // Storage can be switched off, and the game must not mind.
  get(key) {
    try { return localStorage.getItem(key); } catch { return null; }
  },
  set(key, value) {
    try { localStorage.setItem(key, value); } catch { /* it holds for this visit */ }
  },
};

export const titled = (text) => text[0].toUpperCase() + text.slice(1);

export const portrait = (face) => face.photo || face.url;
