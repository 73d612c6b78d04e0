// Game night: the standings between rounds, and the champion. During a round, the stage is its own game's.
import { counter, fill, make, word } from "./dom.js";

export function build() {
  const table = make("ol.night-table", { "aria-label": word("night_standings") });
  const own = make("p.panel");
  return {
    hand: [own],
    stage: [table],
    update({ view, me }) {
      const { standings, over } = view.game_night;
      const mine = standings.find((one) => one.colour === me?.colour);
      own.hidden = !mine;
      fill(own, mine, () => mine && make("b", {}, word("night_points", { count: mine.points })));
      fill(table, [standings, over], () => standings.map((one) => row(one, over)));
    },
  };
}

const row = (one, over) =>
  make(
    `li.panel.${one.champion ? "champion" : ""}`,
    { "data-player": one.colour },
    counter(one.colour),
    make("h3", {}, one.name),
    one.champion && make("span.tag", {}, word("night_champion")),
    !over && one.gained > 0 && make("span.tag", {}, `+${one.gained}`),
    !over && one.extra_lives > 0 && make("small", {}, word("night_lives", { count: one.extra_lives })),
    make("b", {}, word("night_points", { count: one.points })),
  );
