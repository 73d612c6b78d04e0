import { make, setText } from "./dom.js";

export function build() {
  const tally = make("p.panel.tally");
  return { hand: [], stage: [tally], update: ({ view }) => setText(tally, `(${view.tally.join(" ")})`) };
}
