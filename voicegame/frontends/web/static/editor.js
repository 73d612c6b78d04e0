// Making and editing a cast, with a photo for each person.
import { byId, make, setText, word } from "./dom.js";
import { closeSheet, openSheet } from "./sheet.js";

const FIRST_PEOPLE = 3;
const editor = byId("editor");
const trouble = make("p.trouble", { role: "alert" });
const button = (label, onclick, more = {}) => make("button", { type: "button", onclick, ...more }, label);

// Gives undefined, and shows why, when the game refuses.
async function post(what, body) {
  setText(trouble, "");
  try {
    const reply = await fetch(`/editor/${what}`, { method: "POST", body });
    if (reply.ok) return await reply.json();
    setText(trouble, await reply.text());
  } catch {
    setText(trouble, word("not_sent"));
  }
}

export async function editCasts() {
  const casts = (await post("casts")) ?? [];
  const flags = word("cast_flags").split(", ");
  const blank = { title: "", columns: [...word("cast_start").split(", "), ...flags], flags, people: [] };
  const choice = (cast) => button(cast.title || word("new_cast"), () => edit(cast));
  if (casts.length) editor.replaceChildren(make("div.row", {}, [blank, ...casts].map(choice)), trouble);
  else edit(blank);
  openSheet(editor, word("casts"));
}

function edit({ title, columns, flags, people }) {
  const heading = make("input", { id: "cast-title", value: title, maxlength: 40, readonly: title ? "" : null, autocomplete: "off" });
  const trait = make("input", { "aria-label": word("new_trait"), placeholder: word("new_trait"), maxlength: 40 });
  const grid = make("div.grid");
  const addPerson = () => people.push({ name: "", photo: "", looks: {} });
  const redraw = () => {
    const header = [word("photo"), word("cast_name"), ...columns].map((label) => make("th", { scope: "col" }, label));
    grid.replaceChildren(make("table", {}, make("tr", {}, header, make("td")), people.map(row)));
  };
  const row = (person, at) => {
    const label = (column) => word("cast_cell", { column, row: at + 1 });
    const text = (column, value, set) => make("input", { value, maxlength: 60, "aria-label": label(column), oninput: ({ target }) => set(target.value) });
    const cell = (column) =>
      flags.includes(column)
        ? make("input", { type: "checkbox", checked: person.looks[column] === "yes" ? "" : null, "aria-label": label(column), onchange: ({ target }) => (person.looks[column] = target.checked ? "yes" : "no") })
        : text(column, person.looks[column] ?? "", (value) => (person.looks[column] = value));
    const remove = button("×", () => (people.splice(at, 1), redraw()), { "aria-label": word("remove", { name: word("cast_row", { row: at + 1 }) }) });
    const cells = [photoCell(person, label), text(word("cast_name"), person.name, (value) => (person.name = value)), ...columns.map(cell), remove];
    return make("tr", {}, cells.map((content) => make("td", {}, content)));
  };
  const addTrait = (flag) => () => {
    const column = trait.value.trim().toLowerCase();
    if (!column || columns.includes(column)) return trait.focus();
    columns.push(column);
    if (flag) flags.push(column);
    trait.value = "";
    redraw();
  };
  const save = async () => {
    const filled = people.filter((person) => person.name.trim() || person.photo);
    const rows = filled.map((person) => [person.name, ...columns.map((column) => person.looks[column] || (flags.includes(column) ? "no" : ""))]);
    const cast = { title: heading.value, new: !title, rows: [["name", ...columns], ...rows], photos: filled.map((person) => person.photo) };
    if ((await post("save", JSON.stringify(cast))) !== undefined) closeSheet();
  };
  while (people.length < FIRST_PEOPLE) addPerson();
  redraw();
  editor.replaceChildren(
    make("div.row", {}, make("label", { for: "cast-title" }, word("cast_title")), heading),
    grid,
    make("div.row", {}, button(word("add_person"), () => (addPerson(), redraw())), trait, button(word("add_flag"), addTrait(true)), button(word("add_value"), addTrait(false))),
    trouble,
    button(word("save"), save, { class: "main" }),
  );
}

function photoCell(person, label) {
  const picture = make("img", { src: person.photo || "/static/icon.svg", alt: "" });
  const use = async (file) => {
    const url = file && (await post("photo", file));
    if (url) picture.src = person.photo = url;
  };
  const file = make("input.unseen", { type: "file", accept: "image/jpeg,image/heic,.heic,image/png,image/webp", "aria-label": label(word("photo")), onchange: () => use(file.files[0]) });
  const camera = button(word("take_photo"), async () => use(await snapshot()), { "aria-label": label(word("take_photo")) });
  return make("div.photo", {}, make("label", {}, picture, file), camera);
}

async function snapshot() {
  let stream;
  try {
    stream = await navigator.mediaDevices.getUserMedia({ video: true });
  } catch {
    return setText(trouble, word("no_camera"));
  }
  const dialog = byId("closer");
  const video = Object.assign(make("video", { autoplay: "", playsinline: "" }), { srcObject: stream, muted: true });
  const taken = await new Promise((resolve) => {
    const snap = () => {
      const canvas = make("canvas", { width: video.videoWidth, height: video.videoHeight });
      canvas.getContext("2d").drawImage(video, 0, 0);
      canvas.toBlob(resolve, "image/jpeg");
    };
    const buttons = make("div.row", {}, button(word("close"), () => dialog.close()), button(word("snap"), snap, { class: "main" }));
    dialog.replaceChildren(make("h2", { id: "closer-name" }, word("take_photo")), video, buttons);
    dialog.addEventListener("close", () => resolve(), { once: true });
    dialog.showModal();
  });
  stream.getTracks().forEach((track) => track.stop());
  dialog.close();
  return taken;
}
