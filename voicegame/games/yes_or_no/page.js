// Yes or No: the track, the counters and the card.
import { counter, fill, make, setText, word } from "./dom.js";

// Counters that share a square huddle in rows, this far apart, in hundredths of the track.
const HUDDLE = 6.9;

export function build({ track }) {
  const pieces = new Map();
  const road = make("div.track", {}, make("img", { src: track.url, alt: track.described }));
  const card = make("div.topic");
  const reading = make("div.reading");
  const players = make("ul.players", { "aria-label": word("players") });
  const streak = make("div");
  const own = make("p.panel.own-place");
  return {
    hand: [reading, own],
    stage: [make("div.race", {}, road, make("div.standings", {}, card, streak, players))],
    update({ view, me }) {
      const game = view.yes_or_no;
      road.hidden = players.hidden = !game.counters.length;
      place(game.counters, track.places, road, pieces);
      fill(players, game.counters, () => game.counters.map(standing));
      const reads = game.card?.questions.length > 0;
      fill(card, game.card, () => game.card && !reads && topic(game.card));
      fill(reading, game.card, () => reads && readersCard(game.card));
      const where = game.streak ? `${word("streak")}: ${game.streak.count}` : game.counters.find((one) => one.colour === me?.colour)?.place;
      const progress = game.card?.number && word("progress", game.card);
      setText(own, reads ? "" : [where, progress].filter(Boolean).join(" · "));
      fill(streak, game.streak, () => game.streak && showStreak(game.streak));
    },
  };
}

function place(counters, places, road, pieces) {
  for (const [colour, piece] of pieces) piece.hidden = !counters.some((other) => other.colour === colour);
  for (const one of counters) {
    if (!pieces.has(one.colour)) pieces.set(one.colour, road.appendChild(counter(one.colour)));
    const together = counters.filter((other) => other.square === one.square);
    const across = together.length > 4 ? 3 : 2;
    const index = together.indexOf(one);
    const row = Math.floor(index / across);
    const inRow = Math.min(across, together.length - row * across);
    const [x, y] = places[one.square];
    const piece = pieces.get(one.colour);
    piece.style.left = `${x + ((index % across) - (inRow - 1) / 2) * HUDDLE}%`;
    piece.style.top = `${y + row * HUDDLE * 0.85}%`;
    piece.classList.toggle("active", one.active);
  }
}

const standing = (one) =>
  make(
    `li.panel.${one.active ? "active" : ""}.${one.won ? "won" : ""}`,
    { "data-player": one.colour },
    counter(one.colour),
    make(
      "div",
      {},
      make("b", {}, one.name),
      one.name.toLowerCase() !== one.colour && make("span.unseen", {}, ` (${one.colour})`),
      " ",
      make("small", {}, one.place),
    ),
    one.roles.map((role) => make("span.tag", {}, role)),
  );

function topic({ topic, number, count }) {
  const steps = number && Array.from({ length: count }, (_, step) => make(step + 1 < number ? "i.up" : step < number ? "i.now" : "i"));
  return make(
    "section.panel",
    {},
    make("h3", {}, topic),
    number && make("p", {}, word("progress", { number, count })),
    number && make("div.steps", { "aria-hidden": "true" }, steps),
  );
}

function readersCard({ topic, questions }) {
  const cued = (pieces) => pieces.flatMap((piece, index) => [index > 0 && make("mark", {}, `[${word("echo")}]`), piece]);
  return make(
    "section.panel",
    { tabindex: 0, "aria-label": word("reader_card") },
    make("p", {}, `${word("reader_card")}: `, make("b", {}, topic)),
    make("ol", {}, questions.map((pieces) => make("li", {}, cued(pieces)))),
  );
}

const showStreak = ({ count, best }) =>
  make("section.panel.streak", {}, make("h3", {}, word("streak")), make("p.count", {}, String(count)), make("p", {}, word("best", { count: best })));
