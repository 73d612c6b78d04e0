// Knockout: everybody's lives, and who is under fire.
import { big, counter, fill, make, word } from "./dom.js";

export function build() {
  const own = make("div");
  const ring = make("ul.fighters", { "aria-label": word("players") });
  return {
    hand: [own],
    stage: [ring],
    dress({ kind, players }, { view }) {
      const loser = kind === "bell" && view.knockout.find((one) => one.colour === players[0]);
      return loser && lives(loser, true);
    },
    update({ view, me }) {
      const mine = view.knockout.find((one) => one.colour === me?.colour);
      fill(own, [mine, view.my_turn, view.won], () => mine && ownLives(mine, view));
      fill(ring, view.knockout, () => view.knockout.map(fighter));
      ring.dataset.count = view.knockout.length;
    },
  };
}

function ownLives(one, view) {
  if (!one.lives) return big("out", make("h3", {}, word("you_are_out")), !view.won && make("p", {}, word("still_call")));
  return view.my_turn ? big("turn", make("h3", {}, word("your_turn")), lives(one)) : big("", counter(one.colour), lives(one));
}

const lives = (one, justLost = false) =>
  make(
    "span.lives",
    {},
    make("span.hearts", { "aria-hidden": "true" }, Array.from({ length: one.of }, (_, life) => make(life < one.lives ? "i.heart" : justLost && life === one.lives ? "i.heart.broken" : "i.heart.lost"))),
    make("b", {}, one.lives ? word("lives", { count: one.lives }) : word("out")),
  );

const fighter = (one) =>
  make(`li.panel.${one.active ? "active" : ""}.${one.lives ? "" : "out"}`, { "data-player": one.colour }, counter(one.colour), make("h3", {}, one.name), lives(one));
