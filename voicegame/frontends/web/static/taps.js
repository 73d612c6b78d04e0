// A tap means what the finger saw. A control's key stands for what it does, and a control that has taken the place
// of one with another key is dead until anybody who was reaching for the old one has landed.
import { word } from "./dom.js";
import { problem } from "./problem.js";

// After a change that somebody else made, after one of this page's own, and under the finger after any press.
const DEAD_MS = 1200;
const OWN_DEAD_MS = 800;
const DOUBLE_MS = 400;
// Pixels between the two halves of a double tap.
const NEAR = 24;
// The page waits this long at most for a finger to lift.
const HELD_MS = 1500;
// The share of a control that must lie on another's place.
const OVERLAP = 0.15;

const deadUntil = new Map();
let gone = [];
let pressed = { at: -Infinity };
let down = null;
// Where the latest press came down. A key has no place.
let spot = null;
let whenLifted;

const keyOf = (control) => control.dataset.key ?? control.textContent;
const labelOf = (control) => (control.querySelector("b, .name") ?? control).textContent;
const holds = (box, x, y) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;

function overlap(a, b) {
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const along = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return across > 0 && along > 0 && across * along > OVERLAP * Math.min(a.width * a.height, b.width * b.height);
}

// Those that a finger could press now.
function controls() {
  const top = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  return [...top.querySelectorAll("button:not([data-steady])")]
    .map((control) => ({ control, key: keyOf(control), label: labelOf(control), box: control.getBoundingClientRect() }))
    .filter(({ box, control }) => box.width && control.style.visibility !== "hidden" && !control.closest("details:not([open])"));
}

function mark() {
  for (const control of document.querySelectorAll("button")) {
    const dead = performance.now() < deadUntil.get(keyOf(control));
    control.classList.toggle("dead", dead);
    if (dead || control.dataset.off) control.setAttribute("aria-disabled", "true");
    else control.removeAttribute("aria-disabled");
  }
}

function deaden(key, until) {
  if (until <= deadUntil.get(key)) return;
  deadUntil.set(key, until);
  setTimeout(mark, until - performance.now() + 5);
}

// Makes a change to the page, and guards every place whose meaning it changes.
export function change(make) {
  const [before, focused] = [controls(), document.activeElement];
  make();
  const [after, now] = [controls(), performance.now()];
  const until = now + (now - pressed.at < DOUBLE_MS ? OWN_DEAD_MS : DEAD_MS);
  const stayed = (one, others) => others.some((other) => other.key === one.key && holds(other.box, one.box.x + one.box.width / 2, one.box.y + one.box.height / 2));
  gone = [...gone.filter((one) => one.until > now), ...before.filter((one) => !stayed(one, after)).map((one) => ({ ...one, until }))];
  for (const one of after.filter((each) => !stayed(each, before))) {
    for (const old of gone) if (old.key !== one.key && overlap(old.box, one.box)) deaden(one.key, old.until);
  }
  // For the keyboard, the place is the focus.
  const moved = document.activeElement;
  if (moved.matches("button:focus-visible") && focused !== document.body && keyOf(moved) !== keyOf(focused)) deaden(keyOf(moved), until);
  mark();
}

// Nothing is redrawn under a finger, or the control would be gone before it lifts.
export function whenStill(draw) {
  if (down) whenLifted = draw;
  else draw();
}

function lift() {
  clearTimeout(down?.timer);
  const draw = whenLifted;
  down = whenLifted = null;
  draw?.();
}

// Whether a press that began then counts. If not it says why, unless it is only the second half of a double tap.
export function meant(control, at = performance.now()) {
  const [key, double] = [keyOf(control), at - pressed.at < DOUBLE_MS];
  const near = spot && pressed.spot && Math.hypot(spot.x - pressed.spot.x, spot.y - pressed.spot.y) < NEAR;
  if (double && (near || key === pressed.key)) return false;
  const why = at < deadUntil.get(key) ? word("just_changed", { label: labelOf(control) }) : control.dataset.off;
  if (!why) pressed = { key, spot, at: performance.now() };
  else if (!double) problem(why);
  return !why;
}

addEventListener(
  "pointerdown",
  ({ target, clientX, clientY }) => {
    const at = performance.now();
    spot = { x: clientX, y: clientY };
    if (target.closest("button:not(.bling)")) {
      clearTimeout(down?.timer);
      down = { at, timer: setTimeout(lift, HELD_MS) };
    } else if (!target.closest("button, input, summary, label") && at - pressed.at > DOUBLE_MS) {
      const missed = gone.find((one) => one.until > at && holds(one.box, clientX, clientY));
      if (missed) problem(word("just_gone", { label: missed.label }));
    }
  },
  true,
);
addEventListener("pointercancel", lift, true);
// A finger that slides off makes no click.
addEventListener("pointerup", () => down && (clearTimeout(down.timer), (down.timer = setTimeout(lift, DOUBLE_MS))), true);
addEventListener(
  "keydown",
  (event) => {
    spot = null;
    if (event.repeat && event.target.matches("button")) event.preventDefault();
  },
  true,
);
addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("button:not(.bling, [data-steady])");
    if (!control || meant(control, event.detail ? down?.at : undefined)) return;
    event.preventDefault();
    event.stopPropagation();
    lift();
  },
  true,
);
// What a press has brought up under the finger, such as a sheet, must not take the second half of a double tap.
addEventListener("click", ({ target, detail, clientX, clientY }) => {
  if (target.closest("button")) {
    const under = controls().filter(({ control, box }) => (detail ? holds(box, clientX, clientY) : control.matches(":focus")));
    for (const { key } of under) if (key !== pressed.key) deaden(key, pressed.at + DOUBLE_MS);
    mark();
  }
  lift();
});
