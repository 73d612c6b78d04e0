// The table page and the phone page: one script, which shows whatever scene the game sends.
import { blingButtons } from "./bling.js";
import { byId, counter, fill, make, remembered, setText, word } from "./dom.js";
import { stages } from "./games.js";
import { invitation, lobby } from "./joining.js";
import { Link } from "./link.js";
import { showMoment } from "./moments.js";
import { menu, showStandings } from "./set-up.js";
import { closeSheet, openSheet } from "./sheet.js";
import { announce, fitReply, showTalk, showTimer } from "./talk.js";
import { settle } from "./taps.js";

const PROBLEM_MS = 8000;
// A game with no script of its own has the banner, the buttons and the captions.
const BARE = { build: () => ({ hand: [], stage: [], update() {} }) };
const phone = document.body.dataset.role === "phone";
let latest = null;
// The game on show. It is built afresh when its pictures change, and otherwise updated, so that things can move.
let stage = null;
let pictures = null;
let problemShown;
let typingAt;

const link = new Link(document.body.dataset.role, {
  scene: show,
  problem,
  locked(reason) {
    setText(byId("notice"), "");
    open("door");
    problem(reason);
    byId("code").focus();
  },
  lost: () => setText(byId("notice"), word(latest ? "lost" : "connecting")),
});

function problem(text) {
  setText(byId("problem"), text);
  clearTimeout(problemShown);
  if (byId("door").hidden) problemShown = setTimeout(() => setText(byId("problem"), ""), PROBLEM_MS);
}

function send(message) {
  const sent = link.send(message);
  problem(sent ? "" : word("not_sent"));
  return sent;
}

// A press names the prompt that it was made at, and the game drops it if that has passed.
const press = (message) => send({ ...message, at: latest.view.prompt });

function say(text) {
  if (!latest.view.set_up) closeSheet();
  return press({ say: text });
}

const openStage = () => openSheet(byId("stage"), stage.opener ?? word("board"));

function open(part) {
  if (!byId(part).hidden) return;
  const hadFocus = document.activeElement.closest("#door, #lobby, #options");
  for (const id of ["door", "lobby", "play"]) byId(id).hidden = id !== part;
  problem("");
  document.body.dataset.part = part;
  if (hadFocus) byId(part === "play" ? "status" : "name").focus();
}

function show(scene) {
  const { view, me } = scene;
  const focused = document.activeElement;
  const before = latest?.view;
  latest = scene;
  if (scene.pictures && JSON.stringify(scene.pictures) !== JSON.stringify(pictures)) {
    pictures = scene.pictures;
    stage = null;
  }
  document.title = view.title;
  document.body.classList.toggle("ended", scene.ended);
  document.body.dataset.prompt = view.prompt;
  document.body.dataset.game = view.stage.replaceAll("_", "-");
  setText(byId("title"), view.title);
  setText(byId("notice"), scene.ended ? word(view.unfinished ? "saved" : "ended") : "");
  byId("me").hidden = byId("leave").hidden = !me;
  fill(byId("me"), me, () => me && [counter(me.colour), make("span", {}, me.name)]);
  setText(byId("status"), view.status);
  open(phone && !me && !scene.ended ? "lobby" : "play");
  lobby(scene, send);

  byId("now").classList.toggle("mine", view.my_turn);
  byId("now").classList.toggle("won", view.won);
  byId("watching").hidden = !view.watching || !me;
  byId("practice").hidden = !view.practice;
  // A phone is offered the box only when its words could count.
  byId("typing").hidden = view.watching || (phone && view.wants_words && !view.my_turn);
  byId("typing").classList.toggle("wanted", view.wants_words);
  const myTurn = view.my_turn && !before?.my_turn;
  if (phone && myTurn && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  if (myTurn || scene.ended || (before && before.scene !== view.scene)) closeSheet();
  showStage(scene);
  showStandings(byId("standings"), view.standings);
  showMoment(scene);
  invitation(scene, send);
  showTalk(scene, say, stage.moves?.(scene) ?? []);
  showTimer(scene.timer, view.timed && !scene.ended);
  fitReply();
  settle();
  if (view.prompt !== before?.prompt) moveFocus(focused, view, before);
}

// To the next step, unless the keyboard is in use somewhere that is still on the screen.
function moveFocus(focused, view, before) {
  const busy = focused.getClientRects().length && focused !== document.body && !focused.closest("#now, #moves, #buttons, .tile");
  // Whoever has just answered a card in the box needs a button next. Whoever types everything is left there.
  const answered = focused.id === "typed" && !focused.value && before?.wants_words && byId("moves").firstChild;
  if (busy && !answered) return;
  const box = view.wants_words && !phone && !byId("typing").hidden && byId("typed");
  (box || byId("moves").querySelector("button") || byId("status")).focus({ preventScroll: true, focusVisible: !phone });
}

function showStage(scene) {
  const { view } = scene;
  const script = view.stage === "menu" ? { build: menu } : (stages[view.stage] ?? BARE);
  const shape = JSON.stringify([view.stage, script.shape?.(view)]);
  if (stage?.shape !== shape) {
    byId("closer").close();
    stage = { shape, ...script.build(pictures, view, { say, send, openStage }) };
    byId("hand").replaceChildren(...stage.hand);
    byId("stage").replaceChildren(...stage.stage, byId("standings"));
    setText(byId("open-stage"), stage.opener ?? word("board"));
  }
  blingButtons(byId("blings"), scene.ended ? [] : view.bling, phone, press);
  stage.update(scene);
}

addEventListener("resize", fitReply);
byId("open-stage").addEventListener("click", openStage);
byId("open-talk").addEventListener("click", () => openSheet(byId("talk"), word("talk")));
// The timer is for starting to answer, so it stops at the first letter.
byId("typed").addEventListener("input", () => {
  if (latest.view.wants_words && typingAt !== latest.view.prompt) link.send({ typing: true });
  typingAt = latest.view.prompt;
});

for (const id of ["read-aloud", "show-looks", "only-standing"]) {
  const box = byId(id);
  const apply = () => document.body.classList.toggle(id, box.checked);
  box.checked = remembered.get(id) === "true";
  box.addEventListener("change", () => {
    remembered.set(id, box.checked);
    apply();
    if (id === "read-aloud" && latest) announce(latest.view.status);
  });
  apply();
}

byId("options").addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  byId("options").open = false;
  byId("options").querySelector("summary").focus();
});
byId("options").addEventListener("focusout", ({ relatedTarget }) => {
  if (relatedTarget && !byId("options").contains(relatedTarget)) byId("options").open = false;
});
byId("leave").addEventListener("click", () => {
  send({ free: latest.me.colour });
  byId("options").open = false;
});
byId("door").addEventListener("submit", (event) => {
  event.preventDefault();
  problem("");
  link.enter(byId("code").value);
});
byId("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  if (byId("typed").value.trim() && send({ say: byId("typed").value })) byId("typed").value = "";
});

// The QR code puts the code after the "#". Scanning it again may only change that, and not reload the page.
function enter() {
  const code = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  link.enter(code);
}
addEventListener("hashchange", enter);
enter();
