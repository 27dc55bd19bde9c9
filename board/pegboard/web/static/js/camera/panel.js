// Beside the board: the cards in view, and the ways to show it some.

import { ask, outcome } from "../ask.js";
import { el, link } from "../dom.js";
import { button } from "../forms.js";
import { card } from "../game/cards.js";
import { board, redrawn, shownWhile, watch } from "../state.js";
import { say } from "../words.js";
import { lastSetUp, local, mayFilm, shrunk, start, stop, takenOver, wanted } from "./device.js";

const LONGEST_SIDE = 2048; // of a photograph, as the reader takes it

/** Whether a camera can follow the game on the table. */
export const bySight = () => board.table.by_sight && board.table.way !== "board";

/** Null on a board that cannot read cards. */
export function cameraPanel() {
  if (!board.setup.camera) return null;
  const result = outcome();
  const onward = link("#camera");
  const looking = () => board.camera.sight !== "none";
  watch(looking, (on) =>
    Object.assign(onward, { href: on ? "#camera/aim" : "#camera", text: say(on ? "aim" : "setUpCamera") }),
  );
  const lost = redrawn(
    el("p.failed.lost", { role: "status" }),
    () => board.camera.sight === "lost" && say("cameraLost"),
  );
  const ways = el(".ways", deviceButton(result), photographButton(result), onward);
  return shownWhile(
    el("section.panel.camera", { "aria-label": say("camera") }, ways, cardsInView(), lost, result.line),
    bySight,
  );
}

export function cardsInView() {
  const seen = () => board.table.state.seen;
  const element = el(".row.in-view", { role: "group", "aria-label": say("inView") });
  return redrawn(element, seen, (cards) => cards.map(card));
}

/** After a click, Enter must be the board's OK again, and not this button's. */
function passingButton(label, job, id) {
  function onclick({ detail, currentTarget }) {
    if (detail) currentTarget.blur();
    job();
  }
  return button(label, onclick, { id });
}

/** Switches this device's camera on and off. Its argument is an `outcome`. */
export function deviceButton({ attempt, tell }) {
  if (!mayFilm || board.camera.fixed) return null;
  const [on, off] = local ? ["webcamOn", "webcamOff"] : ["deviceOn", "deviceOff"];
  const control = passingButton("", () => attempt(() => (wanted ? stop() : start(lastSetUp()))), "webcam");
  watch(() => takenOver, tell);
  return redrawn(control, () => say(wanted ? off : on));
}

function photographButton({ attempt, tell }) {
  async function send() {
    const [file] = picker.files;
    if (!file) return;
    tell(say("readingPhotograph"));
    // What this browser cannot open goes as it is, for the board to read or refuse.
    const picture = await createImageBitmap(file).catch(() => null);
    const jpeg = picture && (await shrunk(picture, LONGEST_SIDE));
    picture?.close();
    // Cleared, so that the same file can be chosen again.
    const { cards } = await ask("camera/photograph", jpeg ?? file).finally(() => (picker.value = ""));
    if (!cards.length) throw new Error(say("noCardsRead"));
  }
  const about = { type: "file", accept: "image/*", capture: "environment", hidden: true };
  const picker = el("input", { ...about, onchange: () => attempt(send) });
  return [passingButton(say("photograph"), () => picker.click(), "photograph"), picker];
}
