// The menu: the games, who plays, each game's choices, and the household's standings.
import { button, counter, fill, make, portrait, titled, word } from "./dom.js";
import { editCasts } from "./editor.js";
import { invitation } from "./joining.js";
import { ask, openSheet } from "./sheet.js";

export function menu(pictures, _, { say, send }) {
  const faces = make("div.fan", {}, (pictures.faces ?? []).map((face) => make("img", { src: portrait(face), alt: "" })));
  const [games, choices, wins, invite] = [make("div.games"), make("section.panel.choices"), make("section.panel.wins"), make("div")];
  const [usual, folded] = [make("div"), make("div")];
  const more = make("details", {}, make("summary", {}, word("more_choices")), folded);
  choices.append(usual, more);
  const [players, known] = [make("ul.seats"), make("div.row")];
  const name = make("input", { "aria-label": word("new_name"), placeholder: word("new_name"), maxlength: 20, autocomplete: "off" });
  const add = (name, age) => send({ edit: "", name, age });
  const addTyped = () => add(name.value, "adult") && (name.value = "");
  const submit = (event) => {
    event.preventDefault();
    addTyped();
  };
  const adding = make("form.adding", { onsubmit: submit }, name, make("button", {}, word("add")));
  const casts = button(word("casts"), () => editCasts(), { class: "casts" });
  const sounds = make("div.panel.sounds");
  const saying = button(word("sounds"), () => openSheet(sounds, word("sounds")));
  const top = make("div.row.seated-top", {}, make("h3", {}, word("seated")), saying, make("div", { hidden: "" }, sounds));
  const table = make("section.panel.seated", {}, top, adding, known, players);
  return {
    hand: [],
    stage: [make("div.menu", {}, make("div.what", {}, games, choices, make("div.decor", {}, faces)), table, make("div.besides", {}, invite, wins, casts))],
    // Whoever has been typed in is meant to play.
    beforePress: () => name.value.trim() && addTyped(),
    update({ view, seats, owner, invite: invited }) {
      const { set_up, standings } = view;
      const tiles = view.buttons.filter((one) => one.about);
      faces.classList.toggle("asleep", view.scene === "standby");
      table.hidden = !set_up || (!owner && !set_up.players.length);
      choices.hidden = !set_up?.choices.length || view.watching;
      casts.hidden = !owner || !set_up;
      wins.hidden = !standings.length;
      fill(games, tiles, () => tiles.map((one) => tile(one, say)));
      fill(invite, invited, () => invited && invitation(invited));
      fill(wins, standings, () => [
        make("h3", {}, word("standings")),
        make("ol.row", {}, standings.map(([name, count]) => make("li", {}, `${name} `, make("b.tag", {}, String(count))))),
      ]);
      if (!set_up) return;
      const phones = seats.filter((seat) => seat.taken).map((seat) => seat.colour);
      adding.hidden = known.hidden = saying.hidden = !owner;
      saying.style.visibility = set_up.sounds.length ? "" : "hidden";
      fill(sounds, set_up.sounds, () => [make("p", {}, word("sounds_how")), ...set_up.sounds.map((one) => sound(one, send))]);
      fill(players, [set_up.players, set_up.pair, owner, phones], () => set_up.players.map((one) => seat(one, set_up.pair, owner, phones, send)));
      fill(known, set_up.known, () =>
        set_up.known.map((one) => button(word("add_known", one), () => add(one.name, one.age), { "data-off": one.seated && word("is_seated", one) })),
      );
      for (const box of [usual, folded]) {
        const own = set_up.choices.filter((choice) => choice.folded === (box === folded));
        fill(box, own, () => own.map((choice) => group(choice, say)));
      }
      more.hidden = !folded.firstChild;
    },
  };
}

const tile = ({ label, says, about, mark }, say) =>
  button(make("b", {}, label), () => say(says), { class: "tile-of-game", "aria-label": label, title: about, "data-about": about, "data-mark": mark });

function seat({ colour, name, age, partner }, pair, owner, phones, send) {
  const called = { name: name || titled(colour) };
  const child = age === "child";
  const mate = partner && make("span.tag.mate", {}, word("add_known", { name: partner.name || word(partner.age) }));
  if (!owner) return make("li", {}, counter(colour), make("b", {}, called.name), mate, child && make("span.tag", {}, word("child")));
  const box = make("input", { value: name, placeholder: titled(colour), maxlength: 20, "data-key": `name ${colour}`, "aria-label": word("name_of", { colour }) });
  const edit = (age) => send({ edit: colour, name: (box.defaultValue = box.value), age });
  const rename = () => !box.dataset.replaced && box.value !== box.defaultValue && edit(age);
  box.addEventListener("blur", rename);
  box.addEventListener("keydown", ({ key }) => key === "Enter" && rename());
  const remove = () => send({ remove: colour });
  // Undo gives a seat back, but not to its phone.
  const askFirst = () => ask({ title: word("remove_sure", called), label: word("remove", called), action: remove, costly: true });
  const own = (what, label, more) => ({ "data-key": `${what} ${colour}`, "aria-label": word(label, called), ...more });
  return make(
    "li",
    {},
    counter(colour),
    box,
    mate,
    button(word("child"), () => edit(child ? "adult" : "child"), own("child", "is_child", { "aria-pressed": String(child) })),
    pair && button(word("plays"), () => send({ pair: colour }), own("plays", "does_play", { "aria-pressed": String(pair.includes(colour)) })),
    button("×", phones.includes(colour) ? askFirst : remove, own("remove", "remove")),
  );
}

function sound([name, spelt], send) {
  const box = make("input", { value: spelt, placeholder: name, maxlength: 40, autocomplete: "off", "data-key": `sound ${name}` });
  const submit = (event) => {
    event.preventDefault();
    send({ say_as: (box.defaultValue = box.value), name });
  };
  box.addEventListener("blur", (event) => !box.dataset.replaced && box.value !== box.defaultValue && !box.form.contains(event.relatedTarget) && submit(event));
  const tryIt = make("button", { "data-key": `try ${name}`, "aria-label": word("try_name", { name }) }, word("try_it"));
  return make("form.adding", { onsubmit: submit }, make("label.field", {}, make("span", {}, word("sound_of", { name })), box), tryIt);
}

const group = ({ label, options }, say) =>
  make(
    "div.choice",
    { role: "group", "aria-label": label },
    make("b", { "aria-hidden": "true" }, label),
    make("div.row", {}, options.map((one) => button(one.label, () => say(one.says), { "data-key": `${label} ${one.label.split(":")[0]}`, "aria-pressed": one.chosen == null ? null : String(one.chosen) }))),
  );
