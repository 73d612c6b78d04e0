// Captions, the buttons that type for a player, and the timer.
import { byId, counter, fill, make, setText, titled, word } from "./dom.js";
import { closeSheet, inSheet, openSheet } from "./sheet.js";

const ANNOUNCED = 6;
// In hundredths of the usual size.
const SMALLEST = 50;
const lines = new Map();
let started = false;
let ticking;

// Off unless asked for: a screen reader would talk over the game's own voice, and into its microphone.
export function announce(text) {
  if (!byId("read-aloud").checked) return;
  const announcer = byId("announcer");
  announcer.append(make("p", {}, text));
  if (announcer.children.length > ANNOUNCED) announcer.firstChild.remove();
}

export function showTalk({ view, captions, reply }, say, own) {
  const button = ({ label, says, about }, kind = "") =>
    make(`button.${kind}`, { type: "button", "data-key": says, "aria-label": about ? label : null, "data-about": about || null, onclick: () => say(says) }, label);
  const [moves, others] = [true, false].map((main) => view.buttons.filter((one) => one.main === main));
  const questions = view.questions ?? [];
  const ask = make("button.main", { type: "button", "data-key": "ask", onclick: () => openSheet(byId("questions"), word("ask")) }, word("ask"));
  fill(byId("moves"), [moves, questions.length > 0, own.map((one) => one.textContent)], () => [
    questions.length > 0 && ask,
    ...own,
    ...moves.map((one) => button(one, one.about ? "main.tile-of-game" : "main")),
  ]);
  fill(byId("buttons"), others, () => others.map((one) => button(one)));
  fill(byId("reply"), reply, () => reply.map((line) => make("span", {}, `${line} `)));
  fill(byId("questions"), questions, () => questions.map(([label, says]) => button({ label: `${titled(label)}?`, says })));
  if (!questions.length && inSheet(byId("questions"))) closeSheet();
  showCaptions(captions);
}

// The whole reply is always in view, so a long one is set smaller.
export function fitReply() {
  const reply = byId("reply");
  for (let size = 100; size >= SMALLEST; size -= 5) {
    reply.style.setProperty("--fit", size / 100);
    if (reply.scrollHeight <= reply.clientHeight + 1) return;
  }
}

function showCaptions(captions) {
  const box = byId("captions");
  const keyed = new Map(captions.map((line) => [line.id, line]));
  let added = false;
  for (const [key, item] of lines) {
    if (keyed.has(key)) continue;
    item.remove();
    lines.delete(key);
  }
  for (const [key, line] of keyed) {
    if (lines.has(key)) continue;
    const speaker = line.name ?? word(line.who);
    const label = make("b", {}, line.colour && counter(line.colour), `${speaker}: `);
    lines.set(key, box.firstChild.appendChild(make(`li.${line.who}`, {}, label, line.text)));
    if (started) announce(line.who === "host" ? line.text : `${speaker}: ${line.text}`);
    added = true;
  }
  started = true;
  // The box fills from the bottom, so its end is at zero. Somebody reading back with the keyboard is left in peace.
  if (added && !box.matches(":focus-visible")) box.scrollTop = 0;
}

export function showTimer(timer, timed) {
  const box = byId("timer");
  clearInterval(ticking);
  box.hidden = !timed || !timer;
  if (!timer) return setText(byId("seconds"), "");
  const end = performance.now() + timer.left * 1000;
  const tick = () => {
    const left = Math.max(0, end - performance.now()) / 1000;
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    box.style.setProperty("--left", Math.min(1, (still ? Math.ceil(left) : left) / timer.seconds));
    box.classList.toggle("late", left < 2);
    box.setAttribute("aria-label", word("seconds", { count: Math.ceil(left) }));
    setText(byId("seconds"), String(Math.ceil(left)));
    if (!left) clearInterval(ticking);
  };
  ticking = setInterval(tick, 100);
  tick();
}
