// Making and editing a cast: a card for each person. It is a dialog of its own, so the game goes on behind it.
import { snapshot } from "./camera.js";
import { button, byId, make, remembered, setText, titled, word } from "./dom.js";
import { asSheet, blank, discard, draftOf, hasDraft, isStarted, keep, newPerson, saved, twinOf } from "./drafts.js";
import { ask } from "./sheet.js";
import { change } from "./taps.js";

const FEWEST = 3;
const MOST_REMOVED = 30;
const PICTURES = "image/jpeg,image/heic,.heic,image/png,image/webp";
// What cameras and messengers call their files.
const NO_NAME = /\d{3}|^(img|image|dsc|pxl|photo|picture|screenshot|whatsapp|download|untitled)/i;
const [dialog, body, foot] = ["editor", "editor-body", "editor-foot"].map(byId);
const trouble = make("p.trouble", { role: "alert" });
let draft = null;

// Gives undefined, and shows why, when the game refuses.
async function post(what, sent, about = "") {
  try {
    const reply = await fetch(`/editor/${what}`, { method: "POST", body: sent });
    if (reply.ok) return await reply.json();
    setText(trouble, about + (await reply.text()));
  } catch {
    setText(trouble, word("not_sent"));
  }
}

// A title opens that cast, and an empty one the new cast. Without one, it offers them all.
export async function editCasts(title) {
  setText(trouble, "");
  const casts = (await post("casts")) ?? [];
  const wanted = [blank(), ...casts].find((cast) => !cast.deleted && cast.title === title) ?? (!casts.length && blank());
  byId("options").open = false;
  change(() => (wanted ? edit(wanted) : list(casts)));
  if (!dialog.open) dialog.showModal();
}

function list(casts) {
  draft = null;
  remembered.set("editing", null);
  const choice = (cast) => {
    const faces = cast.people.filter((person) => person.photo).slice(0, 6).map((person) => make("img", { src: person.photo, alt: "" }));
    const label = cast.title ? titled(cast.title) : word("new_cast");
    return make("button.cast", { type: "button", "data-key": `cast ${cast.title}`, onclick: () => edit(cast) }, make("b", {}, label), " ", hasDraft(cast.title) && make("span.tag", {}, word("unsaved")), make("span", {}, faces));
  };
  const back = ({ title }) => button(word("bring_back", { what: titled(title) }), async () => (await post("restore", title)) !== undefined && editCasts());
  const deleted = casts.filter((cast) => cast.deleted);
  body.replaceChildren(make("div.casts-made", {}, [blank(), ...casts.filter((cast) => !cast.deleted)].map(choice)), tray("deleted_casts", deleted.map(back)));
  foot.replaceChildren(trouble);
  body.querySelector("button").focus();
}

const tray = (title, buttons) => make("section.panel.row.removed", { hidden: buttons.length ? null : "" }, make("h3", {}, word(title)), buttons);

function edit(cast) {
  draft = draftOf(cast);
  remembered.set("editing", draft.was);
  while (draft.people.length < FEWEST) draft.people.push(newPerson());
  draw("title");
  body.scrollTop = 0;
}

function changed() {
  draft.changed = true;
  setText(trouble, keep(draft) ? "" : word("draft_not_kept"));
  draft.people.forEach((person, at) => {
    const twin = twinOf(draft, person);
    setText(body.querySelectorAll(".twin")[at], twin ? word("twin", twin) : "");
  });
  const values = (column) => [...new Set(draft.people.map((person) => person.looks[column]).concat(suggested(column)).filter(Boolean))];
  body.querySelectorAll("datalist").forEach((each) => each.replaceChildren(...values(each.dataset.column).map((value) => make("option", { value }))));
}

const suggested = (column) => ({ gender: word("cast_genders"), hair: word("cast_hairs") })[column]?.split(", ") ?? [];

// Does it, and draws the result. The keyboard goes to the control with that key.
const doing = (deed, focus) => () =>
  change(() => {
    deed();
    draft.changed = true;
    draw(focus);
  });

function remove(what, more) {
  draft.removed = [{ what, ...more }, ...draft.removed].slice(0, MOST_REMOVED);
}

function bringBack(item) {
  draft.removed = draft.removed.filter((other) => other !== item);
  const owner = (id, name) => draft.people.find((person) => person.id === id) ?? draft.people.find((person) => name && person.name === name);
  if (item.person) draft.people.splice(item.at, 0, item.person);
  else if (item.photo && owner(item.id, item.name)) setPhoto(owner(item.id, item.name), item.photo);
  else if (item.photo) draft.people.push(newPerson(item.name, item.photo));
  else if (addTrait(item.column, item.flag)) {
    for (const [id, name, look] of item.looks) if (owner(id, name) && look) owner(id, name).looks[item.column] = look;
  }
}

function setPhoto(person, photo) {
  if (person.photo) remove(word("photo_of", { name: called(person) }), { photo: person.photo, id: person.id, name: person.name });
  person.photo = photo;
}

function addTrait(column, flag) {
  if (!column || draft.columns.includes(column)) return false;
  draft.columns.push(column);
  draft.flags = [...draft.flags.filter((other) => other !== column), ...(flag ? [column] : [])];
  return true;
}

function removeTrait(column) {
  remove(column, { column, flag: draft.flags.includes(column), looks: draft.people.map((person) => [person.id, person.name, person.looks[column]]) });
  draft.columns = draft.columns.filter((other) => other !== column);
}

const called = (person) => person.name.trim() || word("cast_person", { number: draft.people.indexOf(person) + 1 });

// Each becomes a person, on the first card that is still empty.
async function addPhotos(files) {
  const [into, refused] = [draft, []];
  for (const file of files) {
    const photo = await post("photo", file, `${file.name}: `);
    if (draft !== into) return;
    const stem = file.name.replace(/\.\w+$/, "").replace(/_/g, " ");
    const person = newPerson(NO_NAME.test(stem) ? "" : titled(stem), photo);
    const empty = draft.people.findIndex((other) => !isStarted(other));
    if (photo) doing(() => (empty < 0 ? draft.people.push(person) : (draft.people[empty] = person)))();
    else refused.push(trouble.textContent);
  }
  if (refused.length) setText(trouble, refused.join(" "));
}

const picker = (key, label, use, more = {}, ...shown) =>
  make("label.picker", {}, ...shown, make("input.unseen", { type: "file", accept: PICTURES, "data-key": key, "aria-label": label, onchange: ({ target }) => use([...target.files]), ...more }));

function card(person, at) {
  person.id ??= Math.random();
  const label = (column) => word("cast_cell", { column, number: at + 1 });
  const key = (what) => `${what} ${person.id}`;
  const field = (heading, values, column, more = {}) => {
    const oninput = ({ target }) => {
      values[column] = target.value;
      changed();
    };
    return make("label.field", {}, make("span", {}, titled(heading)), make("input", { value: values[column] ?? "", maxlength: 60, autocomplete: "off", "data-key": key(column), "aria-label": label(titled(heading)), oninput, ...more }));
  };
  const flag = (column) => {
    const onchange = ({ target }) => {
      person.looks[column] = target.checked ? "yes" : "no";
      changed();
    };
    return make("label.flag", {}, make("input", { type: "checkbox", checked: person.looks[column] === "yes" ? "" : null, "data-key": key(column), "aria-label": label(titled(column)), onchange }), titled(column));
  };
  const use = async ([file]) => {
    const photo = file && (await post("photo", file));
    if (photo && draft?.people.includes(person)) doing(() => setPhoto(person, photo), key("photo"))();
  };
  const out = () => {
    if (isStarted(person)) remove(called(person), { person, at });
    draft.people.splice(at, 1);
  };
  const small = (text, action) => button(word(text), action, { "data-key": key(text), "aria-label": label(word(text)) });
  const choose = word(person.photo ? "change_photo" : "add_photo");
  return make(
    "li.panel.person",
    {},
    make(
      "div.photo",
      {},
      picker(key("photo"), label(choose), use, {}, person.photo ? make("img", { src: person.photo, alt: "" }) : make("i", { "aria-hidden": "true" }, "+"), make("span", {}, choose)),
      person.photo ? small("remove_photo", doing(() => setPhoto(person, ""), key("photo"))) : small("take_photo", async () => use([await snapshot()])),
    ),
    make("div.fields", {}, field(word("cast_name"), person, "name"), draft.columns.map((column, index) => !draft.flags.includes(column) && field(column, person.looks, column, { list: `values-${index}`, placeholder: suggested(column).length > 0 && word("cast_like", { values: suggested(column).slice(0, 2).join(", ") }) }))),
    make("div.row.flags", {}, draft.columns.filter((column) => draft.flags.includes(column)).map(flag)),
    make("details", {}, make("summary", {}, word("cast_more")), draft.asides.filter((column, index) => index < 2 || person.asides[column]).map((column) => field(column, person.asides, column, { maxlength: 600 }))),
    small("remove_person", doing(out, "removed 0")),
    make("p.twin"),
  );
}

function traits() {
  const box = make("input", { "aria-label": word("new_trait"), placeholder: word("new_trait"), maxlength: 40, "data-key": "trait" });
  const add = (flag) => doing(() => addTrait(box.value.trim().toLowerCase(), flag), "trait");
  box.addEventListener("keydown", ({ key }) => key === "Enter" && add(true)());
  const chip = (column) => button(`${titled(column)} ×`, doing(() => removeTrait(column), "removed 0"), { "aria-label": word("remove", { name: titled(column) }) });
  return make(
    "section.panel.traits",
    {},
    make("div.row", {}, make("h3", {}, word("traits")), draft.columns.map(chip)),
    make("div.row", {}, box, button(word("add_flag"), add(true)), button(word("add_value"), add(false))),
    draft.columns.map((column, index) => make("datalist", { id: `values-${index}`, "data-column": column })),
  );
}

async function save() {
  const nameless = draft.people.find((person) => isStarted(person) && !person.name.trim());
  if (nameless) {
    focus(`name ${nameless.id}`);
    return setText(trouble, word("needs_name"));
  }
  const title = draft.title.trim().replace(/\s+/g, " ") || draft.was || word("cast_example");
  if ((await post("save", JSON.stringify({ ...asSheet(draft), title }))) === undefined) return;
  saved(draft, title);
  dialog.close();
}

function draw(key = document.activeElement.dataset.key) {
  const { was, changed: unsaved } = draft;
  const retitle = ({ target }) => {
    draft.title = target.value;
    changed();
  };
  const title = make("input", { value: draft.title, maxlength: 40, autocomplete: "off", placeholder: word("cast_example"), "data-key": "title", oninput: retitle });
  const addPerson = () => {
    const person = { ...newPerson(), id: Math.random() };
    doing(() => draft.people.push(person), `name ${person.id}`)();
  };
  const sure = (label, title, action) => button(word(label), () => ask({ title: word(title, { title: was }), label: word(label), action, costly: true }));
  const throwAway = () => {
    discard(draft);
    editCasts(was);
  };
  const erase = async () => (await post("delete", was)) !== undefined && editCasts();
  const removed = draft.removed.map((item, at) => button(word("bring_back", item), doing(() => bringBack(item), "removed 0"), { "data-key": `removed ${at}` }));
  body.replaceChildren(
    make("section.panel.row.start", {}, make("label.field", {}, make("span", {}, word("cast_title")), title), picker("photos", word("add_photos"), addPhotos, { multiple: "" }, word("add_photos")), make("p.hint", {}, word("cast_how"))),
    make("ul.people", {}, draft.people.map(card), make("li", {}, button(word("add_person"), addPerson))),
    traits(),
    make("div.row", {}, button(word("all_casts"), () => editCasts()), sure("discard", "discard_sure", throwAway), was && sure("delete_cast", "delete_sure", erase)),
  );
  foot.replaceChildren(trouble, tray("removed", removed), button(word("save"), save, { class: "main" }));
  changed();
  // Drawing it is no change.
  keep(Object.assign(draft, { changed: unsaved }));
  focus(key);
}

const focus = (key) => [...dialog.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key)?.focus();

byId("editor-close").addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => {
  draft = null;
  remembered.set("editing", null);
});
for (const type of ["dragover", "drop"]) {
  dialog.addEventListener(type, (event) => {
    // Or the browser would leave the page, to show the photo.
    event.preventDefault();
    if (type === "drop" && draft) addPhotos([...event.dataTransfer.files]);
  });
}

// After a reload, the editor opens where it was.
export const reopenEditor = () => remembered.get("editing") != null && editCasts(remembered.get("editing"));
