// Phones: the invitation, picking a colour, and giving it up.
import { button, byId, fill, make, remembered, setText, titled, word } from "./dom.js";
import { ask } from "./sheet.js";

let returned;
let known = remembered.get("player") ?? { name: "", age: "adult" };
recall();

function recall() {
  byId("name").value = known.name;
  byId(known.age).checked = true;
}

export function lobby({ view, seats, me }, send) {
  // After a restart the game still knows this phone's colour, and the phone knows its player as the game last did.
  if (me?.player && !me.returning && JSON.stringify(me.player) !== JSON.stringify(known)) {
    remembered.set("player", (known = me.player));
    recall();
  }
  if (me?.returning && !returned) {
    const elsewhere = known.name && seats.some((seat) => seat.seated && seat.colour !== me.colour && seat.name === known.name);
    send(elsewhere && !me.player ? { free: me.colour } : { sit: me.colour, name: me.player ? "" : known.name, age: known.age });
  }
  returned = me?.returning;
  const playing = view.scene === "game" ? view.players.map((player) => player.colour) : [];
  fill(byId("colours"), [seats, playing], () => seats.map((seat) => choice(seat, playing.includes(seat.colour), send)));
}

function choice(seat, playing, send) {
  const [colour, named] = [titled(seat.colour), seat.name === titled(seat.colour) ? "" : seat.name];
  const typed = () => ({ sit: seat.colour, name: byId("name").value, age: byId("child").checked ? "child" : "adult" });
  const claim = () => send(named ? { ...typed(), name: seat.seated ? "" : named } : typed());
  const sit = () => {
    if (!seat.seated && !seat.saved) return send(typed());
    // Somebody without a phone is sitting there. A child who types her own name and leaves the rest stays a child.
    if (named && named.toLowerCase() === typed().name.trim().toLowerCase()) return byId("child").checked ? send(typed()) : claim();
    ask({ title: word(named ? "seat_sure" : "seat_unnamed", { colour, name: named }), label: word("seat_yes"), action: claim, costly: true });
  };
  const note = seat.taken ? word("taken") : playing ? word("in_game") : seat.saved && !seat.seated ? word("in_save") : "";
  return make(
    `button.colour.${seat.taken ? "taken" : ""}`,
    { type: "button", "data-key": seat.colour, "data-colour": seat.colour, "data-off": seat.taken && word("colour_taken"), onclick: sit },
    make("b", {}, colour),
    " ",
    make("small", {}, named || note),
  );
}

export const leave = ({ me, view }, send) =>
  ask({ title: word("leave_sure"), text: view.scene === "game" && !view.watching && word("leave_cost"), label: word("leave_yes"), action: () => send({ free: me.colour }), costly: true });

export const invitation = (invite) =>
  make(
    "section.panel.invite",
    {},
    make("img", { src: invite.qr, alt: word("scan") }),
    make(
      "div",
      {},
      make("h3", {}, word("invite")),
      make("p", {}, `${word("browse")} `, make("b", {}, new URL(invite.url).host)),
      make("small", {}, word("or_browse", { name: invite.by_name })),
      make("p", {}, `${word("code")} `, make("b.code", {}, invite.code.replace(/.../, "$& "))),
    ),
  );

export function showPhones({ invite, seats, ended }, send) {
  const away = ended ? [] : seats.filter((seat) => seat.may_free);
  byId("open-phones").hidden = !invite;
  byId("asleep").hidden = !away.length;
  setText(byId("asleep"), word("asleep", { names: away.map((seat) => seat.name).join(", ") }));
  fill(byId("phones"), [invite, away], () => [
    invite && invitation(invite),
    away.length > 0 &&
      make("div.panel.row", {}, make("p", {}, word("away")), away.map(({ colour, name }) => button(word("free", { name }), () => send({ free: colour })))),
  ]);
}
