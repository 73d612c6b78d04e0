// A cast while it is being edited. It is kept in the browser at every change, so nothing that closes the editor loses it.
import { remembered, word } from "./dom.js";

const listed = (key) => word(key).split(", ");
const all = () => remembered.get("drafts") ?? [];
// Storage may be off or full, and then a draft lasts as long as the page.
const held = new Map();

export const blank = () => ({ title: "", columns: [...listed("cast_start"), ...listed("cast_flags")], flags: listed("cast_flags"), asides: listed("cast_asides"), people: [] });

export const newPerson = (name = "", photo = "") => ({ name, photo, looks: {}, asides: {} });

const kept = (title) => held.get(title) ?? all().find((draft) => draft.was === title);

export const hasDraft = (title) => Boolean(kept(title)?.changed);

// `was` is the title on disk, and is empty for a new cast. Whoever has been added since, as by voice, joins the draft.
export function draftOf(cast) {
  const before = kept(cast.title);
  const fresh = { ...structuredClone(cast), was: cast.title, began: cast.people.map(({ name }) => name), removed: before?.removed ?? [], changed: false };
  if (!before?.changed) return fresh;
  const since = fresh.people.filter(({ name }) => !before.began.includes(name));
  const columns = since.length ? fresh.columns.filter((column) => !before.columns.includes(column) && !before.removed.some((each) => each.column === column)) : [];
  const flags = [...before.flags, ...columns.filter((column) => fresh.flags.includes(column))];
  return { ...before, began: fresh.began, people: [...before.people, ...since], columns: [...before.columns, ...columns], flags };
}

// False if it would not outlast the page.
export function keep(draft, was = draft.was) {
  held.delete(was);
  held.set(draft.was, draft);
  return remembered.set("drafts", [...all().filter((other) => ![was, draft.was].includes(other.was)), draft]);
}

// What was removed can still be brought back after a save.
export const saved = (draft, title) => keep({ was: title, removed: draft.removed, changed: false }, draft.was);

export const discard = (draft) => keep({ was: draft.was, removed: [], changed: false });

const cell = (draft, person, column) => person.looks[column]?.trim() || (draft.flags.includes(column) ? "no" : "");

export const isStarted = (person) => Boolean(person.name.trim() || person.photo || Object.values(person.looks).some((look) => look && look !== "no"));

// The first who looks just like this one, since no question could tell them apart.
export function twinOf(draft, person) {
  const looks = (one) => draft.columns.map((column) => cell(draft, one, column).toLowerCase()).join();
  const described = draft.columns.some((column) => !["", "no"].includes(cell(draft, person, column)));
  return described && draft.people.find((other) => other !== person && other.name.trim() && looks(other) === looks(person));
}

// As the game takes it. A trait or a note that is filled in for nobody is left out, unless the file has it.
export function asSheet(draft) {
  const people = draft.people.filter(isStarted);
  const columns = draft.columns.filter((column) => people.some((person) => !["", "no"].includes(cell(draft, person, column))));
  const asides = draft.asides.filter((column) => draft.written?.includes(column) || people.some((person) => person.asides[column]));
  const rows = people.map((person) => [person.name, ...columns.map((column) => cell(draft, person, column)), ...asides.map((column) => person.asides[column] ?? "")]);
  return { was: draft.was, new: !draft.was, rows: [["name", ...columns, ...asides], ...rows], photos: people.map((person) => person.photo) };
}
