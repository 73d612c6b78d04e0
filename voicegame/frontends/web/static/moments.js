// What is worth looking up for: the bell, a win and the scores. Each has the stage for a moment, and never the
// captions or the buttons. It gives way to a tap, a key, or the game moving on.
import { byId, counter, hasCounter, make } from "./dom.js";

const MS = { bell: 2800, win: 6000, loss: 6000, scores: 6000 };
// Letters in a headline.
const ONE_LINE = 18;
const CONFETTI = 50;
const MOST_SCORES = 6;
const box = byId("moment");
let last;
let waiting = [];
let timer;

// `dress` gives what the game adds to a moment, such as both cards.
export function showMoments(scene, dress) {
  const { moments, view } = scene;
  const now = { id: moments.id, asking: view.asking, scores: JSON.stringify(view.scores) };
  const fresh = last && now.id !== last.id ? moments.all : [];
  const scored = last && view.scores?.rows.some((row) => row.score) && now.scores !== last.scores;
  if (fresh.length || scored) waiting = [...fresh.map((one) => moment(one, dress?.(one, scene))), scored && scoreboard(view.scores)].filter(Boolean);
  else if (now.asking === last?.asking) return;
  else waiting = [];
  last = now;
  next();
}

function next() {
  clearTimeout(timer);
  const shown = waiting.shift();
  box.replaceChildren(...(shown ? [shown] : []));
  byId("scene").classList.toggle("in-moment", Boolean(shown));
  // One that has another behind it is brief.
  if (shown) timer = setTimeout(next, waiting.length ? MS.bell : MS[shown.dataset.kind]);
}

function moment({ kind, title, players, name }, extra) {
  const counters = players.filter(hasCounter).map(counter);
  const parts =
    kind === "bell"
      ? [make("img.bell", { src: "/static/icon.svg", alt: "" }), make("p.headline", {}, title), players[0] !== "you" && make("p.whose", {}, counters, name)]
      : [!extra && make("div.winners", {}, counters.length ? counters : make("i.star")), make("p.headline", {}, title)];
  const confetti = kind === "win" && make("div.confetti", {}, Array.from({ length: CONFETTI }, scrap));
  const shown = make("div.moment", { "data-kind": kind }, parts, extra, confetti);
  shown.style.setProperty("--letters", extra || title.length < ONE_LINE ? title.length : title.length * 0.6);
  return shown;
}

const scoreboard = (scores) => make("div.moment", { "data-kind": "scores" }, scoreTable(scores));

// Best first. Those who are level share a place, and whoever has won is ahead of any score.
export function scoreTable({ title, rows }) {
  const most = Math.max(1, ...rows.map((row) => row.score));
  const line = ({ name, colour, score, won = false, notes = [] }) => {
    const place = 1 + rows.filter((other) => (Boolean(other.won) === won ? other.score > score : other.won)).length;
    const item = make(`li.${place === 1 && (score || won) ? "first" : ""}`, {}, make("span.place", {}, String(place)), hasCounter(colour) && counter(colour), make("span.who", {}, name), notes.map((note) => make("span.tag", {}, note)), " ", make("b", {}, String(score)));
    item.style.setProperty("--share", score / most);
    return item;
  };
  const table = make("section.scores", {}, make("h3", {}, title), make("ol", {}, rows.slice(0, MOST_SCORES).map(line)));
  table.style.setProperty("--rows", Math.min(rows.length, MOST_SCORES));
  return table;
}

function scrap() {
  const piece = make("i");
  for (const name of ["--across", "--wait", "--hue"]) piece.style.setProperty(name, Math.random());
  return piece;
}

box.addEventListener("click", next);
addEventListener("keydown", ({ key }) => ["Escape", "Tab"].includes(key) && box.firstChild && next());
