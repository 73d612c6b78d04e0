// The menu: who plays, each game's choices, and the household's standings.
import { counter, fill, make, portrait, titled, word } from "./dom.js";
import { editCasts } from "./editor.js";

export function menu(pictures, _, { say, send }) {
  const faces = make("div.fan", {}, (pictures.faces ?? []).map((face) => make("img", { src: portrait(face), alt: "" })));
  const [players, known, choices] = [make("ul.seats"), make("div.row"), make("section.panel.choices")];
  const name = make("input", { "aria-label": word("new_name"), placeholder: word("new_name"), maxlength: 20, autocomplete: "off" });
  let free;
  const add = (name, age) => send({ edit: free, name, age });
  const submit = (event) => {
    event.preventDefault();
    if (add(name.value, "adult")) name.value = "";
  };
  const adding = make("form.adding", { onsubmit: submit }, name, make("button", {}, word("add")));
  const casts = make("button", { type: "button", onclick: editCasts }, word("casts"));
  const table = make("section.panel.seated", {}, make("h3", {}, word("seated")), players, adding, known, casts);
  return {
    opener: word("set_up"),
    hand: [],
    stage: [make("div.set-up", {}, table, choices), faces],
    update({ view, seats, owner }) {
      const { set_up } = view;
      faces.classList.toggle("asleep", view.scene === "standby");
      faces.hidden = view.scene !== "standby" && (set_up?.choices.length > 0 || view.standings.length > 0);
      table.hidden = !set_up || (!owner && !set_up.players.length);
      choices.hidden = !set_up?.choices.length || view.watching;
      if (!set_up) return;
      free = seats.find((seat) => !seat.seated && !seat.taken)?.colour ?? seats.find((seat) => !seat.seated)?.colour;
      adding.hidden = known.hidden = !owner || !free;
      casts.hidden = !owner;
      fill(players, [set_up.players, set_up.pair, owner], () => set_up.players.map((one) => seat(one, set_up.pair, owner, send)));
      fill(known, set_up.known, () => set_up.known.map((one) => button(word("add_known", one), () => add(one.name, one.age))));
      fill(choices, set_up.choices, () => set_up.choices.map((choice) => group(choice, say)));
    },
  };
}

const button = (label, onclick, more = {}) => make("button", { type: "button", "data-key": more["aria-label"] ?? label, onclick, ...more }, label);

function seat({ colour, name, age }, pair, owner, send) {
  const called = { name: name || titled(colour) };
  const child = age === "child";
  if (!owner) return make("li", {}, counter(colour), make("b", {}, called.name), child && make("span.tag", {}, word("child")));
  const box = make("input", { value: name, placeholder: titled(colour), maxlength: 20, "data-key": colour, "aria-label": word("name_of", { colour }) });
  const edit = (age) => send({ edit: colour, name: box.value, age });
  box.addEventListener("change", () => edit(age));
  return make(
    "li",
    {},
    counter(colour),
    box,
    button(word("child"), () => edit(child ? "adult" : "child"), { "aria-pressed": String(child), "aria-label": word("is_child", called) }),
    pair && button(word("plays"), () => send({ pair: colour }), { "aria-pressed": String(pair.includes(colour)), "aria-label": word("does_play", called) }),
    button("×", () => send({ remove: colour }), { "aria-label": word("remove", called) }),
  );
}

const group = ({ label, options }, say) =>
  make(
    "div.row",
    { role: "group", "aria-label": label },
    make("b", { "aria-hidden": "true" }, label),
    options.map((option) => button(option.label, () => say(option.says), { "aria-pressed": option.chosen == null ? null : String(option.chosen) })),
  );

export function showStandings(box, standings) {
  box.hidden = !standings.length;
  fill(box, standings, () => [
    make("h3", {}, word("standings")),
    make("ol.row", {}, standings.map(([name, wins]) => make("li", {}, `${name} `, make("b.tag", {}, String(wins))))),
  ]);
}
