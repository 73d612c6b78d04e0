// What is one tap away, such as the board on a phone, opens in a sheet over the page.
import { byId, setText } from "./dom.js";

const sheet = byId("sheet");
let shown = null;
let home = null;

export const inSheet = (element) => shown === element;

export function openSheet(element, title) {
  closeSheet();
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

byId("sheet-close").addEventListener("click", closeSheet);
sheet.addEventListener("cancel", closeSheet);
