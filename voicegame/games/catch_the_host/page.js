// Catch the host: the latest question and answer, and everybody's catches.
import { big, counter, fill, hasCounter, make, word } from "./dom.js";

export function build() {
  const [exchange, own] = [make("section.panel.hot-seat"), make("div")];
  const players = make("ul.catchers", { "aria-label": word("players") });
  return {
    hand: [own],
    stage: [exchange, players],
    update({ view, me }) {
      const game = view.catch_the_host;
      const mine = game.players.find((one) => [me?.colour, "you"].includes(one.colour));
      fill(exchange, [game.number, game.question, game.answer], () => [
        make("h3", {}, word("asked_of", game)),
        make("p.asked", {}, game.question),
        make("p.answered", {}, game.answer || word("ask_anything")),
      ]);
      fill(players, game.players, () => game.players.map(catcher));
      fill(own, [mine, view.my_turn], () =>
        view.my_turn
          ? big("turn", make("h3", {}, word("your_turn")), make("p", {}, word("ask_anything")))
          : big("", hasCounter(mine?.colour) && counter(mine.colour), make("h3", {}, mine ? score(mine) : word("asked_of", game))),
      );
    },
  };
}

const score = (one) => (one.missing ? word("misses_turn") : word("catches", { count: one.catches }));

const catcher = (one) =>
  make(
    `li.panel.${one.active ? "active" : ""}`,
    { "data-player": one.colour },
    hasCounter(one.colour) && counter(one.colour),
    make("div", {}, make("b", {}, one.name), " ", make("small", {}, word("catches", { count: one.catches }), one.missing && ` · ${word("misses_turn")}`)),
  );
