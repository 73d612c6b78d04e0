// The Bling buttons, for any game that has a race to ring.
import { fill, hasCounter, make, setText, word } from "./dom.js";
import { meant } from "./taps.js";

export function blingButtons(box, buzzers, phone, press) {
  // The buttons themselves outlast a change of wording, so that a press is never lost to a rebuild.
  const named = buzzers.map(({ colour, name }) => [colour, !phone && hasCounter(colour) && name]);
  fill(box, named, () => named.map(([colour, name]) => bling(colour, name, press)));
  buzzers.forEach(({ live, note }, index) => {
    const button = box.children[index];
    button.classList.toggle("live", live);
    button.dataset.off = live ? "" : note;
    setText(button.querySelector("small"), note);
  });
}

function bling(colour, name, press) {
  let touchedAt = -Infinity;
  const ring = () => meant(button) && press({ buzz: colour }) && navigator.vibrate?.(60);
  const button = make(
    "button.bling",
    {
      type: "button",
      "data-key": `bling ${colour}`,
      "data-colour": colour,
      // It is a race, so it rings on the way down. The click that follows must not ring again: that would be a false ring.
      onpointerdown: (event) => event.button === 0 && ((touchedAt = Infinity), ring()),
      onpointerup: (event) => (touchedAt = event.timeStamp),
      onpointerleave: (event) => (touchedAt = Math.min(touchedAt, event.timeStamp)),
      onclick: (event) => event.timeStamp - touchedAt > 500 && ring(),
    },
    !name && make("img", { src: "/static/icon.svg", alt: "", draggable: "false" }),
    make("b", {}, word("bling")),
    name && [" ", make("span.whose-bling", {}, name)],
    " ",
    make("small"),
  );
  return button;
}
