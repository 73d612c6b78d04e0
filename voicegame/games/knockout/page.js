// Knockout: everybody's lives, and who is under fire.
import { counter, fill, make, word } from "./dom.js";

export function build() {
  const own = make("div.own-lives");
  const ring = make("ul.fighters", { "aria-label": word("players") });
  return {
    hand: [own],
    stage: [ring],
    update({ view, me }) {
      const mine = view.knockout.find((one) => one.colour === me?.colour);
      fill(own, mine, () => mine && make("p.panel", {}, lives(mine)));
      fill(ring, view.knockout, () => view.knockout.map(fighter));
    },
  };
}

const lives = (one) =>
  make(
    "span.lives",
    {},
    make("span", { "aria-hidden": "true" }, Array.from({ length: one.of }, (_, life) => make(life < one.lives ? "i.heart" : "i.heart.lost"))),
    make("b", {}, one.lives ? word("lives", { count: one.lives }) : word("out")),
  );

const fighter = (one) =>
  make(`li.panel.${one.active ? "active" : ""}.${one.lives ? "" : "out"}`, { "data-player": one.colour }, counter(one.colour), make("h3", {}, one.name), lives(one));
