// The screen: the panel's own pixels for the eye, and the scene as text for a screen reader to go over.

import { decode } from "../ask.js";
import { el, fill } from "../dom.js";
import { board, follow, redrawn, whenChanged } from "../state.js";
import { say } from "../words.js";

const [WIDTH, HEIGHT] = [128, 64];
// Drawn large and scaled down by the browser, the pixels stay square and even at any size.
const SCALE = 6;
const LIT = [226, 242, 255];

export function screen() {
  const canvas = el("canvas", { width: WIDTH * SCALE, height: HEIGHT * SCALE, "aria-hidden": true });
  // Changes are announced by the live region in voice.js, so this one keeps quiet.
  const text = el(".unseen", { role: "status", "aria-live": "off", "aria-label": say("The board's screen") });
  const asleep = el("p.asleep", { role: "status" });
  const explain = whenChanged((awake) =>
    fill(asleep, !awake && say("The board is asleep. Any of its keys wakes it, and nothing is lost.")),
  );
  follow("picture", (picture) => paint(canvas.getContext("2d"), picture));
  follow("picture", (picture) => explain(picture.awake));
  return el(
    ".screen",
    canvas,
    redrawn(text, () => board.table.scene, inWords),
    asleep,
  );
}

function inWords({ count, cards, cursor, ...scene }) {
  const pair = (...parts) => parts.filter((part) => part || part === 0).join(": ");
  const named = (some) => some.flatMap((card) => board.setup.cards[card.code] ?? []).join(", ");
  const answer = ({ label, value, keys, ticked }, index) =>
    `${index === cursor ? "▶ " : ""}${pair(cursor === null && keys[0], label, value)}${ticked ? " ✓" : ""}`;
  const lines = [
    pair(scene.title, scene.aside),
    ...scene.standings.map(({ label, value }) => pair(label, value)),
    count && pair(named(count.cards), count.total),
    cards?.starter?.code && pair(say("Starter"), named([cards.starter])),
    cards && named(cards.hand),
    ...scene.lines,
    scene.news,
    ...scene.rows.map(({ label, value }) => pair(label, value)),
    ...scene.answers.map(answer),
    [scene.ask, scene.typed].filter(Boolean).join(" "),
    ...scene.hints.map((hint) => hint.text),
  ];
  return lines.map((line) => line && el("p", line));
}

function paint(context, { bits, contrast, awake }) {
  context.fillStyle = "#000";
  context.fillRect(0, 0, WIDTH * SCALE, HEIGHT * SCALE);
  if (!awake) return;
  // Even at its lowest contrast an OLED can be read.
  const strength = 0.38 + 0.62 * Math.min(1, contrast / 160) ** 0.4;
  context.fillStyle = `rgb(${LIT.map((level) => Math.round(level * strength))})`;
  const bytes = decode(bits);
  for (let pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
    if (bytes[pixel >> 3] & (128 >> (pixel & 7))) {
      context.fillRect((pixel % WIDTH) * SCALE, Math.floor(pixel / WIDTH) * SCALE, SCALE, SCALE);
    }
  }
}
