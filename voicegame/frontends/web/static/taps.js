// A tap means what the finger saw. A control that has just appeared, moved or been pressed ignores presses for a moment.
const SETTLE_MS = 400;
let places = new Set();
let downAt = 0;
const readyAt = new WeakMap();
const CONTROLS = "button";

function hold(control) {
  const until = performance.now() + SETTLE_MS;
  readyAt.set(control, until);
  // A Bling button says with this attribute whether its player may ring.
  if (control.matches(".bling, #typing button")) return;
  control.setAttribute("aria-disabled", "true");
  setTimeout(() => readyAt.get(control) === until && control.removeAttribute("aria-disabled"), SETTLE_MS);
}

// Call after anything that may have changed what is on the screen.
export function settle() {
  const now = new Set();
  const pressed = performance.now() - pressedAt < SETTLE_MS;
  for (const control of document.querySelectorAll(CONTROLS)) {
    const { x, y, width } = control.getBoundingClientRect();
    if (!width) continue;
    // A Bling is a race, so its button takes a press even if it has just shifted.
    const at = control.matches(".bling") ? [] : [Math.round(x / 8), Math.round(y / 8)];
    const place = [control.dataset.key ?? control.textContent, ...at].join();
    now.add(place);
    if (!places.has(place) || (pressed && !readyAt.has(control))) hold(control);
  }
  places = now;
}

let pressedAt = -Infinity;

// Whether a press that began then is meant. If so, the second half of a double tap is not.
export function meant(control, beganAt = performance.now()) {
  if (beganAt < (readyAt.get(control) ?? 0)) return false;
  pressedAt = performance.now();
  document.querySelectorAll(CONTROLS).forEach(hold);
  return true;
}

addEventListener("pointerdown", () => (downAt = performance.now()), true);
addEventListener("keydown", (event) => event.repeat && event.target.matches(CONTROLS) && event.preventDefault(), true);
addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("button:not(.bling)");
    // Sending typed words empties the box, so that can't happen twice.
    if (!control || control.form?.id === "typing") return;
    if (meant(control, event.detail ? downAt : undefined)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
// On a busy phone the second tap can come before any timer, so what a press has brought up is held at once.
addEventListener("click", settle);
