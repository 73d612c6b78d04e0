// The Bling buttons, for any game that has a race to ring.
import { fill, make, word } from "./dom.js";
import { meant } from "./taps.js";

export function blingButtons(box, buzzers, phone, send) {
  // The buttons themselves outlast a change of wording, so that a press is never lost to a rebuild.
  const label = (buzzer) => (phone || buzzer.colour === "you" ? word("bling") : word("bling_for", buzzer));
  fill(box, buzzers.map((buzzer) => [buzzer.colour, label(buzzer)]), () => buzzers.map((b) => bling(b.colour, label(b), send)));
  buzzers.forEach((buzzer, index) => {
    const button = box.children[index];
    button.setAttribute("aria-disabled", !buzzer.live);
    button.querySelector("small").textContent = buzzer.note;
  });
}

function bling(colour, label, send) {
  let touchedAt = -Infinity;
  const ring = () => {
    if (button.getAttribute("aria-disabled") === "true" || !meant(button) || !send({ buzz: colour })) return;
    navigator.vibrate?.(60);
  };
  const button = make(
    "button.bling",
    {
      type: "button",
      "data-key": colour,
      "data-colour": colour,
      // It is a race, so it rings on the way down. The click that follows must not ring again: that would be a false ring.
      onpointerdown: (event) => event.button === 0 && ((touchedAt = Infinity), ring()),
      onpointerup: (event) => (touchedAt = event.timeStamp),
      onpointerleave: (event) => (touchedAt = Math.min(touchedAt, event.timeStamp)),
      onkeydown: (event) => event.repeat && event.preventDefault(),
      onclick: (event) => event.timeStamp - touchedAt > 500 && ring(),
    },
    make("img", { src: "/static/icon.svg", alt: "", draggable: "false" }),
    make("b", {}, label),
    " ",
    make("small"),
  );
  return button;
}
