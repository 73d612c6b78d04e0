// Catch the host: the latest question and answer, and everybody's catches.
import { counter, fill, make, word } from "./dom.js";

export function build() {
  const exchange = make("section.panel.hot-seat");
  const players = make("ul.catchers", { "aria-label": word("players") });
  return {
    hand: [],
    stage: [exchange, players],
    update({ view }) {
      const game = view.catch_the_host;
      fill(exchange, [game.number, game.question, game.answer], () => [
        make("h3", {}, word("asked_of", game)),
        make("p.asked", {}, game.question || word("ask_anything")),
        game.answer && make("p.answered", {}, game.answer),
      ]);
      fill(players, game.players, () => game.players.map(catcher));
    },
  };
}

const catcher = (one) =>
  make(
    `li.panel.${one.active ? "active" : ""}`,
    { "data-player": one.colour },
    one.colour !== "you" && counter(one.colour),
    make("b", {}, one.name),
    make("span.tag", {}, word("catches", { count: one.catches })),
    one.missing && make("small", {}, word("misses_turn")),
  );
