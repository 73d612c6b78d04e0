// Before the game: the invitation, and picking a colour.
import { byId, fill, make, remembered, titled, word } from "./dom.js";

byId("name").value = remembered.get("name") ?? "";
byId("child").checked ||= remembered.get("age") === "child";

let returned;

export function lobby({ view, seats, me }, send) {
  const playing = view.scene === "game" ? view.players.map((player) => player.colour) : [];
  const sit = (colour) => {
    const [name, age] = [byId("name").value, byId("child").checked ? "child" : "adult"];
    remembered.set("name", name);
    remembered.set("age", age);
    send({ sit: colour, name, age });
  };
  // After a restart the game still knows this phone's colour, and the phone knows its player's name.
  if (me?.returning && !returned) seats.find((seat) => seat.colour === me.colour).seated ? send({ sit: me.colour, name: "", age: "adult" }) : sit(me.colour);
  returned = me?.returning;
  const choice = (seat) => {
    const named = seat.name === titled(seat.colour) ? "" : seat.name;
    const note = seat.taken ? word("taken") : playing.includes(seat.colour) ? word("in_game") : "";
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
          make("small", {}, word("or_browse", { name: invite.by_name })),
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
