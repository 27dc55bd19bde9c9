// Beside the board: the cards in view, and the ways to show it some.

import { ask, outcome } from "../ask.js";
import { el, link, named } from "../dom.js";
import { button } from "../forms.js";
import { card } from "../game/cards.js";
import { releaseFocus } from "../game/shortcuts.js";
import { board, redrawn, shownWhile, watch } from "../state.js";
import { say } from "../words.js";
import { lastSetUp, local, mayFilm, shrunk, start, stop, takenOver, wanted } from "./device.js";

const LONGEST_SIDE = 2048; // of a photograph, as the reader takes it

/** Whether a camera can follow the game on the table. */
export const bySight = () => board.table.by_sight && board.table.way !== "board";

export const lostWords = () =>
  board.camera.sight === "lost" &&
  say("The camera is lost. Wake the phone, or check the lead. The pad still works.");

/** Null on a board that cannot read cards. */
export function cameraPanel() {
  if (!board.setup.camera) return null;
  const result = outcome();
  const onward = link("#camera");
  const looking = () => board.camera.sight !== "none";
  watch(looking, (on) => {
    onward.href = on ? "#camera/aim" : "#camera";
    onward.text = on ? say("Aim the camera") : say("Set up a camera");
  });
  const lost = redrawn(el("p.failed.lost", { role: "status" }), lostWords);
  const parts = [el(".ways", deviceButton(result), photographButton(result), onward), cardsInView(), lost];
  // After a click, Enter must be the board's OK again, and not that button's.
  const about = { "aria-label": say("Camera"), onclick: ({ detail }) => detail && releaseFocus() };
  return shownWhile(el("section.panel.camera", about, parts, result.line), bySight);
}

export function cardsInView() {
  const seen = () => board.table.state.seen;
  const element = el(".row.in-view", named(say("Cards in view")));
  return redrawn(element, seen, (cards) => cards.map(card));
}

/** Switches this device's camera on and off. Its argument is an `outcome`. */
export function deviceButton({ attempt, tell }) {
  if (!mayFilm || board.camera.fixed) return null;
  const [on, off] = local
    ? [say("Use the webcam"), say("Stop the webcam")]
    : [say("Use this camera"), say("Stop the camera")];
  const control = button("", () => attempt(() => (wanted ? stop() : start(lastSetUp()))), { id: "webcam" });
  watch(() => takenOver, tell);
  return redrawn(control, () => (wanted ? off : on));
}

function photographButton({ attempt, tell }) {
  async function send() {
    const [file] = picker.files;
    if (!file) return;
    tell(say("Reading the photograph…"));
    // What this browser cannot open goes as it is, for the board to read or refuse.
    const picture = await createImageBitmap(file).catch(() => null);
    const jpeg = picture && (await shrunk(picture, LONGEST_SIDE));
    picture?.close();
    // Cleared, so that the same file can be chosen again.
    const { cards } = await ask("camera/photograph", jpeg ?? file).finally(() => (picker.value = ""));
    if (!cards.length) throw new Error(say("No card was read. Show a corner of each card, in good light."));
  }
  const about = { type: "file", accept: "image/*", capture: "environment", hidden: true };
  const picker = el("input", { ...about, onchange: () => attempt(send) });
  return [button(say("Send a photograph"), () => picker.click(), { id: "photograph" }), picker];
}
