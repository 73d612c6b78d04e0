// Captions, the buttons that type for a player, and the timer.
import { byId, counter, fill, make, setText, word } from "./dom.js";

const ANNOUNCED = 6;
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

export function showTalk({ view, captions }, say) {
  const button = (label, says, kind = "") =>
    make(`button.${kind}`, { type: "button", "data-key": says, onclick: () => say(says) }, label);
  const [moves, others] = [true, false].map((main) => view.buttons.filter((one) => one.main === main));
  fill(byId("moves"), moves, () => moves.map(({ label, says }) => button(label, says, "main")));
  fill(byId("buttons"), others, () => others.map(({ label, says }) => button(label, says)));
  setText(byId("latest"), captions.findLast((line) => line.who === "host")?.text ?? "");
  const questions = view.questions ?? [];
  byId("questions").hidden = !questions.length;
  fill(byId("questions").lastElementChild, questions, () => questions.map((question) => button(question, question)));
  showCaptions(captions);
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
  box.hidden = !timed;
  box.classList.toggle("idle", !timer);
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
