// The captions, the transcript and the timer.
import { byId, counter, fill, fitText, make, setText, word } from "./dom.js";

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

const speaker = (line) => make("b", {}, line.colour && counter(line.colour), `${line.name ?? word(line.who)}: `);

export function showTalk({ transcript, reply, heard }) {
  fill(byId("reply"), reply, () => reply.map((line) => make("span", {}, `${line} `)));
  fill(byId("heard"), heard, () => heard && make("span", {}, speaker(heard), heard.text));
  byId("heard").classList.toggle("fresh", Boolean(heard?.fresh));
  showTranscript(transcript);
}

// The whole reply is in view: a long one is set smaller, and only then takes room from the stage.
export function fitCaptions() {
  fitText(byId("status"));
  byId("captions").classList.remove("long");
  byId("captions").classList.toggle("long", !fitText(byId("reply")));
  fitText(byId("heard"));
  // If it must still be scrolled, it opens at the question.
  byId("reply").scrollTop = byId("reply").scrollHeight;
}

function showTranscript(transcript) {
  const box = byId("transcript");
  const keyed = new Map(transcript.map((line) => [line.id, line]));
  let added = false;
  for (const [key, item] of lines) {
    if (keyed.has(key)) continue;
    item.remove();
    lines.delete(key);
  }
  for (const [key, line] of keyed) {
    if (lines.has(key)) continue;
    lines.set(key, box.firstChild.appendChild(make(`li.${line.who}`, {}, speaker(line), line.text)));
    if (started) announce(line.who === "host" ? line.text : lines.get(key).textContent);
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
