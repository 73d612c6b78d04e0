// Yes or No: the track, the counters and the card.
import { big, counter, fill, fitText, make, word } from "./dom.js";
import { scoreTable } from "./moments.js";

// Counters that share a square huddle in rows, this far apart, in hundredths of the track.
const HUDDLE = 7.4;

export function build({ track }) {
  const pieces = new Map();
  const road = make("div.track", {}, make("img", { src: track.url, alt: track.described }));
  const [card, streak, own] = [make("div.topic"), make("div.solo"), make("div")];
  const players = make("ul.players", { "aria-label": word("players") });
  const race = make("div.race", {}, make("div.road", {}, road), streak, card, players);
  const fit = () => document.querySelectorAll(".reading ol").forEach((list) => list.offsetParent && fitText(list));
  const resized = new ResizeObserver(fit);
  for (const each of [card, own]) resized.observe(each);
  return {
    hand: [own],
    stage: [race],
    update({ view, me }) {
      const game = view.yes_or_no;
      const reads = game.card?.questions.length > 0;
      const mine = game.counters.find((one) => one.colour === me?.colour);
      road.parentElement.hidden = !game.road;
      players.hidden = !game.counters.length;
      race.classList.toggle("roadless", !game.road && !players.hidden);
      race.classList.toggle("alone", !game.counters.length);
      race.classList.toggle("read", reads);
      race.style.setProperty("--count", game.counters.length);
      place(game.counters, track.places, road, pieces);
      fill(players, game.counters, () => game.counters.map(standing));
      fill(card, game.card, () => (reads ? readersCard(game.card) : make(`section.panel.${game.card ? "" : "face-down"}`, {}, game.card && topic(game.card))));
      fill(streak, [game.streak, view.scores], () => (view.scores ? scoreTable(view.scores) : game.streak && make("section.panel", {}, showStreak(game.streak))));
      card.hidden = Boolean(game.streak && !game.card);
      fill(own, [game, view.my_turn, view.scores], () => (reads ? readersCard(game.card) : view.scores ? scoreTable(view.scores) : ownPlace(game, mine, view)));
      fit();
    },
  };
}

function ownPlace({ card, streak }, mine, view) {
  if (streak) return big("", showStreak(streak));
  if (view.my_turn && card) return big("turn", make("h3", {}, word("your_turn")), topic(card).slice(1));
  return mine && big("", counter(mine.colour), make("h3", {}, mine.place || mine.name), !view.won && make("p", {}, view.bling[0]?.note));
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
    piece.style.top = `${y + row * HUDDLE}%`;
    piece.classList.toggle("active", one.active);
  }
}

const standing = (one) =>
  make(
    `li.panel.${one.active ? "active" : ""}`,
    { "data-player": one.colour },
    counter(one.colour),
    make("div", {}, make("b", {}, one.name), one.name.toLowerCase() !== one.colour && make("span.unseen", {}, ` (${one.colour})`), " ", make("small", {}, [one.place, ...one.roles.slice(-1)].filter(Boolean).join(" · "))),
  );

function topic({ topic, number, count }) {
  const steps = number && Array.from({ length: count }, (_, step) => make(step + 1 < number ? "i.up" : step < number ? "i.now" : "i"));
  return [make("h3", {}, topic), number && make("p", {}, word("progress", { number, count })), number && make("div.steps", { "aria-hidden": "true" }, steps)];
}

function readersCard({ topic, questions }) {
  const cued = (pieces) => pieces.flatMap((piece, index) => [index > 0 && make("mark", {}, `[${word("echo")}]`), piece]);
  return make(
    "section.panel.reading",
    {},
    make("p", {}, `${word("reader_card")}: `, make("b", {}, topic)),
    make("ol", { tabindex: 0, "aria-label": word("reader_card") }, questions.map((pieces) => make("li", {}, cued(pieces)))),
  );
}

const showStreak = ({ count, best }) => [make("p", {}, make("b", {}, word("streak"))), make("p.streak", {}, String(count)), make("p", {}, word("best", { count: best }))];
