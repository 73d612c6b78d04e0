// The buttons of every game. The next step is in the same corner throughout, and every other kind has a place of its own.
import { button, byId, fill, make, titled, word } from "./dom.js";
import { ask, closeSheet, inSheet, openSheet } from "./sheet.js";

const ALWAYS = ["pause", "help"];
// Those that share a place are never offered together.
const TOOLS = [
  ["repeat", "fault", "same", "topic"],
  ["undo", "dodged"],
  ["challenge", "stop"],
  ["nodded", "hint", "check-card", "skip", "menu", "again"],
];

// `own` are the game's script's, each with a label and what a press does.
export function showControls({ view }, say, own) {
  const buttons = view.buttons.filter((one) => !one.about);
  const always = ALWAYS.map((kind) => buttons.find((one) => one.kind === kind));
  const moves = buttons.filter((one) => one.main && one.kind !== "challenge");
  const tools = placed(buttons.filter((one) => !moves.includes(one) && !always.includes(one)));
  const pressing = ({ label, says, sure }) => () => (sure ? ask({ title: sure, label, action: () => say(says), costly: true }) : say(says));
  const tool = (one) => (one ? button(one.label, pressing(one), { "data-kind": one.kind, class: one.main ? "lit" : null }) : make("span"));
  fill(byId("always"), always, () => always.map(tool));
  fill(byId("tools"), tools, () => tools.map(tool));

  const questions = view.questions ?? [];
  const asking = questions.length > 0 && { label: word("ask"), press: () => openSheet(byId("asking"), word("ask")) };
  const next = [asking, ...own, ...moves.map((one) => ({ ...one, press: pressing(one) }))].filter(Boolean);
  // "Yes" to another question is another button.
  const keyOf = ({ label, says }) => (says ? `${says} ${view.asking}` : label);
  fill(byId("moves"), next.map(keyOf), () => next.map((one) => button(one.label, one.press, { "data-key": keyOf(one), class: "main" })));
  fill(byId("questions"), questions, () => questions.map(([label, says]) => button(titled(label).replace(/\??$/, "?"), () => say(says))));
  if (!questions.length && inSheet(byId("asking"))) closeSheet();
}

function placed(tools) {
  const places = TOOLS.map((kinds) => tools.find((one) => kinds.includes(one.kind)));
  for (const one of tools.filter((each) => !places.includes(each))) {
    places[places.includes(undefined) ? places.indexOf(undefined) : places.length] = one;
  }
  return places;
}
