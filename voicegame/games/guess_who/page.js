// Guess Who: the two cards, and the boards of faces that flip.
import { big, counter, fill, hasCounter, make, portrait, setText, titled as sentence, word } from "./dom.js";
import { ask, closeSheet, inSheet, openSheet } from "./sheet.js";

// Past this many, a rival's board is only a number.
const MOST_PIPS = 48;
// In rem: the least that a face can be made out at, the narrowest tile that holds a name, and the lines under a face.
const SMALLEST = 2.4;
const NARROWEST = 4.1;
const NAME = 1.35;
const EXTRAS = 2;
const LOOKS = 5.5;
// A picture can lose this much of its top and bottom.
const WIDER = 1.2;

// The stage is built afresh when this changes.
export const shape = (view) => view.guess_who.sides.map((side) => [side.colour, side.large]);

export function build({ faces }, view, { say }) {
  const byName = new Map(faces.map((face) => [face.name, face]));
  let latest;
  const naming = (face) => !latest.ended && !latest.view.watching && latest.view.guess_who.naming.replace("{name}", () => face.name);
  const look = (face) => {
    const [above, label] = [make("img", { src: portrait(face), alt: "" }), naming(face)];
    ask({ above, title: face.name, text: sentence(face.looks), label, action: () => say(label) });
  };
  const [cards, own, picking] = [make("div.cards"), make("div.own-card"), make("div.picking")];
  const boards = view.guess_who.sides.map((side) => side.large && board(faces, look));
  const guess = () => {
    const { up } = latest.view.guess_who.sides.find((side) => side.asking && side.large) ?? {};
    const left = faces.filter((face) => !up?.length || up.includes(face.name));
    picking.replaceChildren(grid(left, (face) => say(naming(face)), "pick").element);
    openSheet(picking, word("pick_face"));
  };
  return {
    moves: ({ view }) => (view.guess_who.naming && !view.watching ? [{ label: word("guess"), press: guess }] : []),
    hand: [own],
    stage: [make("div.guess-who", {}, cards, make("div.boards", {}, boards.map((one) => one && one.element))), make("div", { hidden: "" }, picking)],
    dress({ kind }, { view }) {
      const { sides, last_game } = view.guess_who;
      return kind !== "bell" && reveal(last_game?.cards ?? sides, faces);
    },
    update(scene) {
      latest = scene;
      const { sides, guess, naming, out } = scene.view.guess_who;
      const revealed = sides.some((side) => side.won);
      const mine = sides.find((side) => side.card) ?? sides.find((side) => side.colour === scene.me?.colour);
      // Until the reveal, a page for two people has no card to show.
      cards.hidden = sides.every((side) => side.large && !side.card);
      fill(cards, sides, () => sides.map((side) => card(side, byName.get(side.card), faces)));
      const hunt = [out, scene.view.my_turn, (sides.find((side) => side.asking) ?? sides[0]).up.length];
      fill(own, [sides, hunt], () => (revealed ? reveal(sides, faces) : mine ? card(mine, byName.get(mine.card), faces) : cardless(...hunt)));
      sides.forEach((side, index) => boards[index] && boards[index].update(side, side.asking ? guess : ""));
      if (!naming && inSheet(picking)) closeSheet();
    },
  };
}

const coloured = (side) => hasCounter(side.colour) && counter(side.colour);
const wins = (side) => side.wins != null && make("span.tag", {}, word("wins", { count: side.wins }));
const picture = (face) => (face ? make("img", { src: portrait(face), alt: "" }) : make("div.back", { "aria-hidden": "true" }));

const cardless = (out, myTurn, count) =>
  big(out ? "out" : myTurn ? "turn.cardless" : "cardless", (out || myTurn) && make("h3", {}, word(out ? "you_are_out" : "your_turn")), make(out || myTurn ? "p" : "h3", {}, word("left", { count })));

export const reveal = (sides, faces) =>
  make("div.reveal", {}, sides.map(({ card, card_title, unseen }) => make("figure", {}, picture(faces.find(({ name }) => name === card)), make("figcaption", {}, make("small", {}, card_title), make("b", {}, card || unseen)))));

function card(side, face, faces) {
  const standing = new Set(side.up);
  const pips = faces.length <= MOST_PIPS && faces.map(({ name }) => make(standing.has(name) ? "i.up" : "i"));
  const rivals = !face && !side.large;
  return make(
    `section.panel.card.${side.won ? "won" : ""}.${rivals ? "rivals" : ""}`,
    {},
    make("div.picture", {}, picture(face)),
    make(
      "div.about",
      {},
      make("h3", {}, coloured(side), rivals ? side.board_title : side.card_title),
      !rivals && (face ? make("p.name", {}, face.name) : make("p.secret", {}, side.unseen)),
      face && make("p.described", {}, sentence(face.looks)),
      !side.large && make("p.rival", {}, rivals && make("b", {}, word("left", { count: side.up.length })), " ", wins(side)),
      rivals && make("div.pips", { "aria-hidden": "true" }, pips),
    ),
  );
}

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;
const ems = (text) => ruler.measureText(text).width / 100;

// The faces, as large as they can be with all of them in view. Too many for that are scrolled.
function grid(faces, choose, purpose) {
  const tiles = faces.map((face, index) => {
    const tile = make(
      "li.tile",
      {},
      make(
        "button",
        { type: "button", "data-key": `${purpose} ${face.name}`, onclick: () => choose(face) },
        make("span.flipper", {}, make("img", { src: portrait(face), alt: "" }), make("span.back")),
        make("span.name", {}, face.name),
        make("span.unseen.state"),
      ),
      make("p.extras", { "aria-hidden": "true" }, face.extras.join(", ")),
      make("p.looks", {}, sentence(face.looks)),
    );
    tile.style.setProperty("--order", index % 24);
    // A long name shrinks, and is cut short before it would break in the middle.
    tile.style.setProperty("--ems", ems(face.name));
    return tile;
  });
  const extras = faces.some((face) => face.extras.length);
  const list = make(`ul.faces.${extras ? "with-extras" : ""}`, {}, tiles);
  const element = make("div.tray", {}, list);
  const fit = () => {
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const [width, height] = [element.offsetWidth / rem, element.offsetHeight / rem];
    const described = document.body.classList.contains("show-looks");
    const count = tiles.filter((tile) => tile.offsetParent).length;
    if (!count) return;
    const [under, narrowest] = [NAME + (described ? LOOKS : extras ? EXTRAS : 0), described ? 8 : extras ? 5.5 : NARROWEST];
    const most = Math.max(1, Math.min(count, Math.floor(width / narrowest)));
    const tallest = (across) => height / Math.ceil(count / across) - under;
    const areaWith = (across) => Math.min(width / across, tallest(across) * WIDER) * Math.min(width / across, Math.max(0, tallest(across)));
    const ways = Array.from({ length: most }, (_, fewer) => most - fewer).filter((each) => tallest(each) >= SMALLEST);
    const across = ways.reduce((best, each) => (areaWith(each) > areaWith(best) * 0.999 ? each : best), most);
    const side = tallest(across) < SMALLEST ? width / across : Math.min(width / across, tallest(across));
    list.style.setProperty("--across", across);
    list.style.setProperty("--wide", `${Math.min(width / across, Math.max(side * WIDER, narrowest))}rem`);
    list.style.setProperty("--tall", `${side + under}rem`);
  };
  new ResizeObserver(fit).observe(element);
  arrowKeys(tiles.map((tile) => tile.firstChild));
  return { element, tiles, fit };
}

function board(faces, look) {
  const heading = make("div.heading");
  const { element: tray, tiles, fit } = grid(faces, look, "look");
  const element = make("section.board", {}, heading, tray);
  return {
    element,
    update(side, guess) {
      const standing = new Set(side.up);
      element.dataset.colour = side.colour;
      element.classList.toggle("asking", side.asking);
      fill(heading, [side.board_title, side.up.length, side.wins, side.clues], () => [
        make("h3", {}, coloured(side), side.board_title),
        make("ul.clues", {}, side.clues.map((clue) => make("li", {}, sentence(clue))).reverse()),
        wins(side),
        make("span.tag.left", {}, word("left", { count: side.up.length })),
      ]);
      faces.forEach(({ name }, index) => {
        tiles[index].classList.toggle("down", !standing.has(name));
        tiles[index].classList.toggle("guessed", name === guess);
        setText(tiles[index].querySelector(".state"), standing.has(name) ? "" : `, ${word("flipped")}`);
      });
      fit();
    },
  };
}

// Tab visits every face; the arrow keys are the quick way across a big board.
function arrowKeys(buttons) {
  for (const button of buttons) {
    button.addEventListener("keydown", (event) => {
      const shown = buttons.filter((other) => other.offsetParent);
      const top = (other) => other.parentElement.offsetTop;
      const across = shown.filter((other) => top(other) === top(shown[0])).length;
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
      if (!step || event.altKey) return;
      event.preventDefault();
      shown[shown.indexOf(button) + step]?.focus();
    });
  }
}
