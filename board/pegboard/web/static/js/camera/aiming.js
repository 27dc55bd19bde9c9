// The live picture with what is read marked on it, what is wrong with it, and the part that counts.

import { ask, decode, outcome, pause } from "../ask.js";
import { el, fill, link, named, panel, row } from "../dom.js";
import { button, choicesOf, field, form, input, select } from "../forms.js";
import { board, redrawn, viewSignal, watch, whenChanged } from "../state.js";
import { say, sayAs } from "../words.js";
import { deviceChoice, drawing, ownChoice, setUps } from "./choice.js";
import { wanted } from "./device.js";
import { cardsInView, deviceButton, lostWords } from "./panel.js";

const DECKS = { en: "J Q K", fr: "V D R", nl: "B V H", de: "B D K" };
const LEAST_SPAN = 10; // percent
const PREVIEW_GAP = 400; // milliseconds
// A phone on its stand stays on this view all evening, and each preview takes time from the reader.
const UNTOUCHED_AFTER = 120_000;
const UNTOUCHED_GAP = 4_000;

export function aimingView() {
  const result = outcome();
  const canvas = el("canvas", {
    ...named(say("What the camera sees, with the cards that it reads marked"), "img"),
    hidden: true,
  });
  const state = el("p.diagnosis", { role: "status" });
  const { element: region, use } = regionForm();
  keepShowing(canvas, state, viewSignal);
  const help = (setUp) =>
    setUp
      ? [drawing(setUp), setUps()[setUp].help]
      : say("Point the camera down at the middle of the table, and lay some cards there.");
  const other = !board.camera.fixed && link("#camera", say("Another set-up"));
  const actions = row(link("#board", say("Back to the game"), "button strong"), deviceButton(result), other);
  const beside = el(".stack", state, cardsInView(), actions, result.line);
  const decks = choicesOf({ auto: say("As the board's language"), ...DECKS });
  const chooseDeck = ({ value }) => ask("camera/aim", { deck: value });
  const deck = (chosen) => select("deck", say("Letters on the court cards"), decks, chosen, chooseDeck);
  const settings = [
    redrawn(el("p.panel.how"), () => wanted?.setUp, help),
    deviceChoice(),
    ownChoice(),
    panel(
      say("The part that counts"),
      el("p", say("Drag across the picture, or give its edges in percent. Cards outside it are not read.")),
      region,
      redrawn(el("div"), () => board.camera.deck, deck),
    ),
  ];
  const picture = el(".picture", canvas, markByDragging(canvas, use));
  const live = panel(say("Aim the camera"), el(".grid", picture, beside));
  return el(".view.two.aiming", live, el(".stack", settings));
}

const preview = () => ask("camera/preview").catch((error) => ({ missing: error.message }));

async function keepShowing(canvas, state, signal) {
  const tell = whenChanged((wrong) =>
    fill(state, wrong ? el("b", wrong) : el("span.good", say("The picture is good."))),
  );
  let touchedAt = Date.now();
  for (const name of ["pointerdown", "keydown"])
    addEventListener(name, () => (touchedAt = Date.now()), { signal });
  while (!signal.aborted) {
    const next = pause(Date.now() - touchedAt > UNTOUCHED_AFTER ? UNTOUCHED_GAP : PREVIEW_GAP);
    if (!document.hidden) {
      const { jpeg, faults, missing } = await preview();
      if (jpeg) paint(canvas, await createImageBitmap(new Blob([decode(jpeg)])));
      canvas.hidden = !jpeg;
      tell((!board.camera.own && lostWords()) || (missing ?? faults.join(" ")));
    }
    await next;
  }
}

function paint(canvas, picture) {
  Object.assign(canvas, { width: picture.width, height: picture.height });
  canvas.getContext("2d").drawImage(picture, 0, 0);
  picture.close();
}

/** The outline that follows a drag across the picture. `choose` is given its edges, in percent. */
function markByDragging(canvas, choose) {
  const outline = el(".dragged", { hidden: true });
  let from;
  function at({ clientX, clientY }) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const shares = [(clientX - left) / width, (clientY - top) / height];
    return shares.map((share) => Math.round(100 * Math.min(1, Math.max(0, share))));
  }
  function mark(event) {
    const [[x1, y1], [x2, y2]] = [from, at(event)];
    const [left, right] = [Math.min(x1, x2), Math.max(x1, x2)];
    const [top, bottom] = [Math.min(y1, y2), Math.max(y1, y2)];
    outline.style.inset = `${top}% ${100 - right}% ${100 - bottom}% ${left}%`;
    // Anything smaller is a tap, or a slip.
    const large = Math.min(right - left, bottom - top) >= LEAST_SPAN;
    if (event.type === "pointerup" && large) choose([left, top, right, bottom]);
  }
  canvas.onpointerdown = (event) => {
    from = at(event);
    canvas.setPointerCapture(event.pointerId);
    outline.hidden = false;
    mark(event);
  };
  canvas.onpointermove = canvas.onpointerup = (event) => void (outline.hidden || mark(event));
  canvas.onlostpointercapture = () => (outline.hidden = true);
  return outline;
}

function regionForm() {
  const save = (edges) => ask("camera/aim", { region: edges.map((edge) => Number(edge.value)) });
  const whole = button(say("Use the whole picture"), () => use([0, 0, 100, 100]));
  const { element, show } = form(say("Save"), save, whole);
  // Through the form, so that nothing typed before, and no word about it, is left standing.
  function use(percents) {
    element.querySelectorAll("input").forEach((edge, index) => (edge.value = percents[index]));
    element.querySelector("button").click();
  }
  const names = [
    sayAs("edge", "Left"),
    sayAs("edge", "Top"),
    sayAs("edge", "Right"),
    sayAs("edge", "Bottom"),
  ];
  const edge = (value, index) =>
    field(names[index], input(`edge-${index}`, { type: "number", min: 0, max: 100, required: true, value }));
  const region = () => board.camera.region;
  watch(region, (percents) => show(percents.map(edge)));
  return { element, use };
}
