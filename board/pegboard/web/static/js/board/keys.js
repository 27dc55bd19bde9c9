// The pad and the players' buttons, by mouse, touch and keyboard.

import { el, named } from "../dom.js";
import { button } from "../forms.js";
import { printed } from "../game/cards.js";
import { SHORTCUTS, followKeyboard, releaseFocus } from "../game/shortcuts.js";
import { followBuzzer } from "../game/sound.js";
import { press } from "../live.js";
import { board, follow, shownWhile, viewSignal } from "../state.js";
import { say } from "../words.js";
import { lights } from "./track.js";

const AS_CARD = { 1: "A", 0: "10" };
const ARROWS = { UP: "▲", DOWN: "▼" };

/** What is printed on a key. */
export const legend = (key) => ARROWS[key] ?? printed(key);

const keyOf = (key) => document.querySelector(`[data-key="${key}"]`);
const shortcut = (key) => key in SHORTCUTS && el("kbd", { "aria-hidden": true }, SHORTCUTS[key][1]);

function strike(key) {
  if (press(key)) keyOf(key).animate({ translate: ["0 0.14em", "0 0"], opacity: [0.7, 1] }, 170);
}

function keyButton(key, kind, ...face) {
  const names = { "aria-label": printed(key), "aria-keyshortcuts": SHORTCUTS[key]?.[0] ?? legend(key) };
  return button(face, () => strike(key), { class: `key ${kind}`, "data-key": key, ...names });
}

function padKey(key) {
  const kind = key === "OK" ? "ok" : key.length > 1 ? "command" : /\d/.test(key) ? "digit" : "court";
  const asCard = key in AS_CARD && el("small", AS_CARD[key]);
  return keyButton(key, kind, legend(key), asCard, !(key in ARROWS) && shortcut(key));
}

function station(key, lane) {
  const parts = [el("span.lamp"), keyButton(key, "arcade", el("span", key)), shortcut(key)];
  const element = el(".station", { "--colour": `#${board.setup.colours[lane]}` }, parts);
  return shownWhile(element, () => lane < board.table.sides.length);
}

export function keys() {
  const pad = el(".pad", named(say("The key pad")), board.setup.pad.flat().map(padKey));
  const stations = board.setup.buttons.map(station);
  const buttons = el(".buttons", named(say("The players' buttons")), stations);
  const all = [pad, buttons].flatMap((part) => [...part.querySelectorAll(".key")]);
  function shine(leds, lane) {
    const light = leds[board.setup.lamp];
    stations[lane].classList.toggle("lit", Boolean(light));
    stations[lane].style.setProperty("--light", light?.colour ?? "");
  }
  follow("frame", (frame) => lights(frame).forEach(shine));
  followKeyboard(strike);
  followBuzzer();
  document.addEventListener("mouseup", releaseFocus, { signal: viewSignal });
  const pointAt = (wanted) => all.forEach((key) => key.classList.toggle("next", key.dataset.key === wanted));
  return { pad, buttons, pointAt };
}
