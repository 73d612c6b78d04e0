// Game night: the standings between rounds, and the champion. During a round, the stage is its own game's.
import { fill, make } from "./dom.js";
import { reveal } from "./guess-who.js";
import { scoreTable } from "./moments.js";

export function build({ faces }) {
  const table = make("div.night");
  return {
    hand: [],
    stage: [table],
    dress: ({ kind }, { view }) => kind !== "bell" && view.game_night.cards && reveal(view.game_night.cards, faces),
    update: ({ view }) => fill(table, view.scores, () => scoreTable(view.scores)),
  };
}
