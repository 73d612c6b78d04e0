// Guess Who: the two cards, and the boards of faces that flip.
import { byId, counter, fill, make, portrait, setText, titled as sentence, word } from "./dom.js";

// Past this many, a rival's board is only a number.
const MOST_PIPS = 48;

// The stage is built afresh when this changes.
export const shape = (view) => view.guess_who.sides.map((side) => [side.colour, side.large]);

export function build({ faces }, view, { say, openStage }) {
  const byName = new Map(faces.map((face) => [face.name, face]));
  let latest;
  const cards = make("div.cards");
  const lastGame = make("div.panel.last-game");
  const look = (face) => lookCloser(face, latest.ended || latest.view.watching ? "" : latest.view.guess_who.naming, say);
  const boards = view.guess_who.sides.map((side) => side.large && board(faces, look));
  const guess = make("button.main.guess", { type: "button", "data-key": "guess", onclick: () => choose() }, word("guess"));
  // Where the board is already in sight, the keyboard only has to get there.
  const choose = () => {
    if (!byId("stage").offsetParent) openStage();
    (byId("stage").querySelector(".board.asking .tile:not(.down) button") ?? byId("stage").querySelector(".tile button"))?.focus();
  };
  return {
    moves: ({ view }) => (view.guess_who.naming && !view.watching ? [guess] : []),
    hand: [lastGame, cards],
    stage: [make("div.boards", {}, boards.map((one) => one && one.element))],
    update(scene) {
      latest = scene;
      const { sides, guess, last_game } = scene.view.guess_who;
      // Until the reveal, a page for two people has no card to show.
      cards.hidden = sides.every((side) => side.large && !side.card);
      fill(cards, sides, () => sides.map((side) => card(side, byName.get(side.card), faces)));
      lastGame.hidden = !last_game;
      fill(lastGame, last_game, () => last_game && reveal(last_game, byName));
      sides.forEach((side, index) => boards[index] && boards[index].update(side, side.asking ? guess : ""));
    },
  };
}

const coloured = (side) => !["you", "computer"].includes(side.colour) && counter(side.colour);
const wins = (side) => side.wins != null && make("span.tag.wins", {}, word("wins", { count: side.wins }));

const reveal = ({ result, cards }, byName) => [
  make("b", {}, result),
  ...cards.map(({ card, had }) => make("p", {}, make("img", { src: portrait(byName.get(card)), alt: "" }), make("span", {}, had))),
];

function card(side, face, faces) {
  const standing = new Set(side.up);
  const pips = faces.length <= MOST_PIPS && faces.map(({ name }) => make(standing.has(name) ? "i.up" : "i"));
  return make(
    `section.panel.card.${side.won ? "won" : ""}.${face || side.large ? "" : "rivals"}`,
    {},
    face ? make("img", { src: portrait(face), alt: "" }) : make("div.back", { "aria-hidden": "true" }),
    make(
      "div",
      {},
      make("h3", {}, coloured(side), side.card_title),
      face ? make("p.name", {}, face.name) : make("p.secret", {}, side.unseen),
      face && make("p.described", {}, sentence(face.looks)),
      !side.large && make("p.rival", {}, `${side.board_title}: `, make("b", {}, word("left", { count: side.up.length })), " ", wins(side)),
      !side.large && !face && make("div.pips", { "aria-hidden": "true" }, pips),
    ),
  );
}

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;
const ems = (text) => ruler.measureText(text).width / 100;

function board(faces, look) {
  const heading = make("div.heading");
  const clues = make("ul.clues.row");
  const tiles = faces.map((face) =>
    make(
      "li.tile",
      {},
      make(
        "button",
        { type: "button", "aria-haspopup": "dialog", onclick: () => look(face) },
        make("span.flipper", {}, make("img", { src: portrait(face), alt: "" }), make("span.back")),
        make("span.name", {}, face.name),
        make("span.unseen.state"),
      ),
      face.extras.length > 0 && make("p.extras", { "aria-hidden": "true" }, face.extras.join(", ")),
      make("p.looks", {}, sentence(face.looks)),
    ),
  );
  const grid = make("ul.faces", {}, tiles);
  tiles.forEach((tile, index) => {
    tile.style.setProperty("--order", index % 24);
    // A long name shrinks, and is cut short before it would break in the middle.
    tile.style.setProperty("--ems", Math.max(...faces[index].name.split(/[ -]/).map(ems)));
  });
  arrowKeys(tiles.map((tile) => tile.firstChild));
  const element = make("section.board", {}, heading, grid, clues);
  return {
    element,
    update(side, guess) {
      const standing = new Set(side.up);
      element.dataset.colour = side.colour;
      element.classList.toggle("asking", side.asking);
      fill(heading, [side.board_title, side.up.length, side.wins], () => [
        make("h3", {}, coloured(side), side.board_title),
        wins(side),
        make("span.tag.left", {}, word("left", { count: side.up.length })),
      ]);
      clues.hidden = !side.clues.length;
      fill(clues, side.clues, () => side.clues.map((clue) => make("li", {}, sentence(clue))));
      faces.forEach(({ name }, index) => {
        tiles[index].classList.toggle("down", !standing.has(name));
        tiles[index].classList.toggle("guessed", name === guess);
        setText(tiles[index].querySelector(".state"), standing.has(name) ? "" : `, ${word("flipped")}`);
      });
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

function lookCloser(face, naming, say) {
  const dialog = byId("closer");
  const words = naming.replace("{name}", () => face.name);
  const choose = () => {
    dialog.close();
    say(words);
  };
  dialog.replaceChildren(
    make("img", { src: portrait(face), alt: "" }),
    make("h2", { id: "closer-name" }, face.name),
    make("p", { id: "closer-looks" }, sentence(face.looks)),
    make(
      "div.row",
      {},
      make("button", { type: "button", onclick: () => dialog.close() }, word("close")),
      ...(naming ? [make("button.main", { type: "button", autofocus: "", onclick: choose }, words)] : []),
    ),
  );
  dialog.setAttribute("aria-describedby", "closer-looks");
  dialog.showModal();
}
