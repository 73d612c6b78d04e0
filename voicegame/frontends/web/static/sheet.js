// What is one tap away, such as the board on a phone, opens in a sheet over the page.
import { button, byId, make, setText, word } from "./dom.js";

const sheet = byId("sheet");
let shown = null;
let home = null;

export const inSheet = (element) => shown === element;

export function openSheet(element, title) {
  closeSheet();
  byId("options").open = false;
  [shown, home] = [element, document.createComment("")];
  element.replaceWith(home);
  setText(byId("sheet-title"), title);
  byId("sheet-body").replaceChildren(element);
  sheet.showModal();
}

export function closeSheet() {
  if (!shown) return;
  home.replaceWith(shown);
  shown = null;
  sheet.close();
}

// A small dialog with a way out, and perhaps one thing to do. A costly one is not what Enter presses.
export function ask({ title, above, text, label, action, costly = false }) {
  const dialog = byId("closer");
  const act = () => {
    dialog.close();
    action();
  };
  const out = button(word(costly ? "cancel" : "close"), () => dialog.close(), { "data-key": "closer" });
  const buttons = make("div.row", {}, out, label && button(label, act, { class: "main", autofocus: costly ? null : "" }));
  const parts = [above, make("h2", { id: "closer-name" }, title), make("p", { id: "closer-text" }, text), buttons];
  byId("options").open = false;
  dialog.replaceChildren(...parts.filter(Boolean));
  dialog.setAttribute("aria-describedby", "closer-text");
  dialog.showModal();
  return dialog;
}

byId("sheet-close").addEventListener("click", closeSheet);
sheet.addEventListener("cancel", closeSheet);
