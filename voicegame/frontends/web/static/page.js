// The table page and the phone page: one script, which shows whatever scene the game sends.
import { blingButtons } from "./bling.js";
import { byId, counter, fill, make, remembered, setText, word } from "./dom.js";
import { stages } from "./games.js";
import { invitation, lobby, menu } from "./joining.js";
import { Link } from "./link.js";
import { announce, showTalk, showTimer } from "./talk.js";

const PROBLEM_MS = 8000;
const CONFETTI = 40;
// A game with no script of its own has the banner, the buttons and the captions.
const BARE = { build: () => ({ hand: [], stage: [], update() {} }) };
const phone = document.body.dataset.role === "phone";
let latest = null;
// The game on show. It is built afresh when its pictures change, and otherwise updated, so that things can move.
let stage = null;
let pictures = null;
let problemShown;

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

const say = (text) => send({ say: text });

function open(part) {
  if (!byId(part).hidden) return;
  const hadFocus = document.activeElement.closest("#door, #lobby, #options");
  for (const id of ["door", "lobby", "play"]) byId(id).hidden = id !== part;
  problem("");
  scrollTo(0, 0);
  if (hadFocus) byId(part === "play" ? "status" : "name").focus();
}

function show(scene) {
  const { view, me } = scene;
  const focused = document.activeElement;
  const wasMyTurn = latest?.view.my_turn;
  latest = scene;
  if (scene.pictures && JSON.stringify(scene.pictures) !== JSON.stringify(pictures)) {
    pictures = scene.pictures;
    stage = null;
  }
  document.title = view.title;
  document.body.classList.toggle("ended", scene.ended);
  document.body.dataset.game = view.stage.replaceAll("_", "-");
  setText(byId("title"), view.title);
  setText(byId("notice"), scene.ended ? word("ended") : "");
  byId("me").hidden = byId("leave").hidden = !me;
  fill(byId("me"), me, () => me && [counter(me.colour), make("span", {}, me.name)]);
  setText(byId("status"), view.status);
  open(phone && !me && !scene.ended ? "lobby" : "play");
  lobby(scene, send);

  byId("now").classList.toggle("mine", view.my_turn);
  byId("now").classList.toggle("won", view.won);
  fill(byId("confetti"), view.won, () => view.won && Array.from({ length: CONFETTI }, scrap));
  byId("watching").hidden = !view.watching;
  if (phone && view.my_turn && !wasMyTurn && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  showStage(scene);
  invitation(scene, send);
  showTalk(scene, say);
  showTimer(scene.timer, view.timed && !scene.ended);
  // When the keyboard's place goes, it moves to the banner. Not to another button: a second press must say nothing.
  const lost = [focused, document.body].includes(document.activeElement) && !focused.getClientRects().length;
  if (lost) byId("status").focus({ preventScroll: true });
}

function scrap() {
  const piece = make("i");
  for (const name of ["--across", "--wait", "--hue"]) piece.style.setProperty(name, Math.random());
  return piece;
}

function showStage(scene) {
  const { view } = scene;
  const script = view.stage === "menu" ? { build: menu } : (stages[view.stage] ?? BARE);
  const shape = JSON.stringify([view.stage, script.shape?.(view)]);
  if (stage?.shape !== shape) {
    byId("closer").close();
    stage = { shape, ...script.build(pictures, view, say), bling: make("div.blings") };
    byId("hand").replaceChildren(...stage.hand);
    byId("stage").replaceChildren(...stage.stage);
    if (stage.blingBelow && !phone) byId("stage").append(stage.bling);
    else byId("hand").prepend(stage.bling);
  }
  blingButtons(stage.bling, scene.ended ? [] : view.bling, phone, send);
  stage.update(scene);
}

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
  if (byId("typed").value.trim() && say(byId("typed").value)) byId("typed").value = "";
});

// The QR code puts the code after the "#". Scanning it again may only change that, and not reload the page.
function enter() {
  const code = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  link.enter(code);
}
addEventListener("hashchange", enter);
enter();
