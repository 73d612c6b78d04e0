// The table page and the phone page: one script, which shows whatever scene the game sends.
import { blingButtons } from "./bling.js";
import { showControls } from "./controls.js";
import { byId, counter, fill, make, nameCounters, remembered, setText, word } from "./dom.js";
import { editCasts, reopenEditor } from "./editor.js";
import { stages } from "./games.js";
import { leave, lobby, showPhones } from "./joining.js";
import { Link } from "./link.js";
import { showMoments } from "./moments.js";
import { problem } from "./problem.js";
import { menu } from "./set-up.js";
import { closeSheet, openSheet } from "./sheet.js";
import { announce, fitCaptions, showTalk, showTimer } from "./talk.js";
import { change, whenStill } from "./taps.js";

// A phone that is hidden for longer has probably locked itself.
const SLEPT_MS = 10000;
// A game with no script of its own has the banner, the buttons and the captions.
const BARE = { build: () => ({ hand: [], stage: [], update() {} }) };
const phone = document.body.dataset.role === "phone";
let latest = null;
// The game on show. It is built afresh when its pictures change, and otherwise updated, so that things can move.
let stage = null;
let pictures = null;
let typingAt;
let typedIn = byId("typed");
let hiddenAt = Infinity;

const link = new Link(document.body.dataset.role, {
  scene(scene) {
    if (scene.pictures && JSON.stringify(scene.pictures) !== JSON.stringify(pictures)) pictures = scene.pictures;
    whenStill(() => change(() => show(scene)));
  },
  problem,
  locked(reason) {
    setText(byId("notice"), "");
    open("door");
    problem(reason);
    byId("code").focus();
  },
  lost: () => setText(byId("notice"), word(latest ? "lost" : "connecting")),
});

function send(message) {
  const sent = link.send(message);
  problem(sent ? "" : word("not_sent"));
  return sent;
}

// A press names what was being asked, so that it can't be taken for an answer to something else.
const press = (message) => send({ ...message, at: latest.view.prompt, asking: latest.view.asking });

function say(text) {
  stage.beforePress?.();
  closeSheet();
  return press({ say: text });
}

function open(part) {
  if (!byId(part).hidden) return;
  const hadFocus = document.activeElement.closest("#door, #lobby, #options, #closer");
  for (const id of ["door", "lobby", "play"]) byId(id).hidden = id !== part;
  problem("");
  document.body.dataset.part = part;
  if (hadFocus) byId(part === "play" ? "status" : "name").focus();
}

const mayRing = ({ bling }) => bling.some((buzzer) => buzzer.live);

function show(scene) {
  const { view, me, refusal } = scene;
  const [focused, before] = [document.activeElement, latest];
  latest = scene;
  document.title = view.title;
  document.body.classList.toggle("ended", scene.ended);
  document.body.classList.toggle("watching", view.watching);
  document.body.dataset.prompt = view.prompt;
  document.body.dataset.game = view.stage.replaceAll("_", "-");
  nameCounters([...view.players, ...scene.seats.filter((seat) => seat.seated)]);
  setText(byId("title"), view.title.replace(": ", ":\n"));
  setText(byId("notice"), scene.ended ? word(view.unfinished ? "saved" : "ended") : "");
  byId("me").hidden = byId("leave").hidden = !me;
  byId("open-editor").hidden = !scene.owner || scene.ended;
  fill(byId("me"), me, () => me && [counter(me.colour), make("span", {}, me.name)]);
  setText(byId("status"), view.status);
  open(phone && !me && !scene.ended ? "lobby" : "play");
  if (phone) lobby(scene, send);

  byId("now").classList.toggle("mine", view.my_turn || view.won);
  byId("watching").hidden = !view.watching || !me;
  byId("practice").hidden = !view.practice;
  // A phone is offered the box only when its words could count.
  byId("typing").hidden = phone && view.wants_words && !view.my_turn;
  byId("typing").classList.toggle("wanted", view.wants_words);
  const myTurn = view.my_turn && !before?.view.my_turn;
  if (phone && myTurn && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  if (myTurn || scene.ended || (before && (before.view.scene !== view.scene || mayRing(view) > mayRing(before.view)))) closeSheet();
  showStage(scene);
  showMoments(scene, stage.dress);
  showPhones(scene, send);
  showTalk(scene);
  showControls(scene, say, stage.moves?.(scene) ?? []);
  showTimer(scene.timer, view.timed && !scene.ended);
  fitCaptions();
  if (scene.owner && !before) reopenEditor();
  if (refusal && refusal.id !== before?.refusal?.id) {
    problem(refusal.why);
    typedIn.value ||= refusal.words ?? "";
  }
  if (view.asking !== before?.view.asking) moveFocus(focused, view, before?.view);
}

// To the next step, unless the keyboard is in use somewhere that is still on the screen.
function moveFocus(focused, view, before) {
  const busy = focused.getClientRects().length && focused !== document.body && !focused.closest("#now, #moves, #tools, #always, .tile");
  // Whoever has just answered a card in the box needs a button next. Whoever types everything is left there.
  const answered = focused.id === "typed" && !focused.value && before?.wants_words && byId("moves").firstChild;
  if (busy && !answered) return;
  const box = view.wants_words && !phone && byId("typed").offsetParent && byId("typed");
  // A finger needs no ring round the button, nor a keyboard over the board.
  const touch = matchMedia("(pointer: coarse)").matches;
  const next = (!touch && box) || document.querySelector("#moves button, .tile-of-game") || byId("status");
  next.focus({ preventScroll: true, ...(touch && { focusVisible: false }) });
}

function showStage(scene) {
  const { view } = scene;
  const script = view.stage === "menu" ? { build: menu } : (stages[view.stage] ?? BARE);
  const shape = JSON.stringify([view.stage, script.shape?.(view)]);
  if (stage?.shape !== shape || stage.pictures !== pictures) {
    if (!byId("editor").open) byId("closer").close();
    stage = { shape, pictures, ...script.build(pictures, view, { say, send }) };
    byId("hand").replaceChildren(...stage.hand);
    byId("stage").replaceChildren(...stage.stage);
  }
  blingButtons(byId("blings"), scene.ended ? [] : view.bling, phone, press);
  stage.update(scene);
  // On a small screen, the buzzer is the one large thing, unless there is a card to see as well.
  byId("show").classList.toggle("buzzing", mayRing(view) && !byId("hand").querySelector(".panel"));
}

addEventListener("resize", fitCaptions);
byId("open-stage").addEventListener("click", () => openSheet(byId("stage"), word("board")));
byId("open-talk").addEventListener("click", () => openSheet(byId("talk"), word("talk")));
byId("open-editor").addEventListener("click", () => editCasts());
byId("leave").addEventListener("click", () => leave(latest, send));
for (const id of ["open-phones", "asleep"]) byId(id).addEventListener("click", () => openSheet(byId("phones"), word("phones")));
// The timer is for starting to answer, so it stops at the first letter.
byId("typed").addEventListener("input", () => {
  if (latest.view.wants_words && typingAt !== latest.view.prompt) link.send({ typing: true });
  typingAt = latest.view.prompt;
});
for (const form of document.querySelectorAll(".typing")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    typedIn = form.querySelector("input");
    if (typedIn.value.trim() && send({ say: typedIn.value })) typedIn.value = "";
  });
}

for (const id of ["show-captions", "read-aloud", "show-looks", "only-standing"]) {
  const box = byId(id);
  const apply = () => document.body.classList.toggle(id, box.checked);
  box.checked = remembered.get(id) ?? box.defaultChecked;
  box.addEventListener("change", () => {
    remembered.set(id, box.checked);
    apply();
    if (latest) change(() => show(latest));
    if (id === "read-aloud" && latest) announce(latest.view.status);
  });
  apply();
}

byId("options").addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  byId("options").open = false;
  byId("options").querySelector("summary").focus();
});
for (const type of ["focusin", "pointerdown"]) {
  addEventListener(type, ({ target }) => byId("options").contains(target) || (byId("options").open = false));
}
byId("door").addEventListener("submit", (event) => {
  event.preventDefault();
  problem("");
  link.enter(byId("code").value);
});

// Browsers let only the game's own machine keep its screen on, so a phone is warned.
function stayAwake() {
  if (document.hidden) return (hiddenAt = Date.now());
  navigator.wakeLock?.request().catch(() => {});
  if (Date.now() - hiddenAt > SLEPT_MS && latest?.me && latest.view.scene === "game") problem(word("woke"));
}
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

// The QR code puts the code after the "#". Scanning it again may only change that, and not reload the page.
function enter() {
  const code = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  link.enter(code);
}
addEventListener("hashchange", enter);
enter();
