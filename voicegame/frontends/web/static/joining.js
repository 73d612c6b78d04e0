// Before the game: the menu, the invitation, and picking a colour.
import { byId, counter, fill, make, remembered, word } from "./dom.js";
import { games } from "./games.js";

const titled = (colour) => colour[0].toUpperCase() + colour.slice(1);

byId("name").value = remembered.get("name") ?? "";
byId("child").checked ||= remembered.get("age") === "child";

export function lobby({ view, seats }, send) {
  const playing = view.scene === "game" ? view.players.map((player) => player.colour) : [];
  const rank = (seat) => (seat.taken ? 2 : playing.includes(seat.colour) ? 0 : 1);
  const sit = (colour) => {
    const [name, age] = [byId("name").value, byId("child").checked ? "child" : "adult"];
    remembered.set("name", name);
    remembered.set("age", age);
    send({ sit: colour, name, age });
  };
  const choice = (seat) => {
    const named = seat.name === titled(seat.colour) ? "" : seat.name;
    const note = seat.taken ? word("taken") : playing.length ? word(rank(seat) ? "next_game" : "in_game") : "";
    return make(
      "button.colour",
      { type: "button", "data-key": seat.colour, "data-colour": seat.colour, disabled: seat.taken, onclick: () => sit(seat.colour) },
      make("b", {}, titled(seat.colour)),
      " ",
      make("small", {}, [named, note].filter(Boolean).join(": ")),
    );
  };
  // The game's own colours come first, and stay put as they are taken, so that none moves under a finger.
  const ordered = [...seats].sort((a, b) => playing.includes(b.colour) - playing.includes(a.colour));
  fill(byId("colours"), [seats, playing], () => ordered.map(choice));
}

export function invitation({ invite, seats, ended }, send) {
  const away = ended || document.body.dataset.role === "phone" ? [] : seats.filter((seat) => seat.may_free);
  fill(byId("invite"), [invite, away], () => [
    invite &&
      make(
        "section.panel.invite",
        {},
        make("img", { src: invite.qr, alt: word("scan") }),
        make(
          "div",
          {},
          make("h2", {}, word("invite")),
          make("p", {}, `${word("browse")} `, make("b", {}, new URL(invite.url).host)),
          make("p", {}, `${word("code")} `, make("b.code", {}, invite.code.replace(/.../, "$& "))),
        ),
      ),
    away.length > 0 &&
      make(
        "div.panel.row.away",
        {},
        make("p", {}, word("away")),
        away.map(({ colour, name }) =>
          make("button", { type: "button", "data-key": colour, onclick: () => send({ free: colour }) }, word("free", { name })),
        ),
      ),
  ]);
}

export function menu(pictures) {
  const faces = make("div.fan", {}, (pictures.faces ?? []).map((face) => make("img", { src: face.url, alt: "" })));
  const about = make(
    "ul.games",
    {},
    games.map(({ title, about }) => make("li.panel", {}, make("h3", {}, title), make("p", {}, about))),
  );
  const seated = make("div");
  return {
    hand: [],
    stage: [faces, about, seated],
    update({ view }) {
      faces.classList.toggle("asleep", view.scene === "standby");
      fill(seated, view.players, () =>
        view.players.length > 0 &&
        make(
          "section.panel.seated",
          {},
          make("h3", {}, word("seated")),
          make("ul.row", {}, view.players.map(({ colour, name }) => make("li", {}, counter(colour), make("b", {}, name)))),
        ),
      );
    },
  };
}
