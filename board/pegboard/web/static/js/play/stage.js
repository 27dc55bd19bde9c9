// The board's scene in plain type, with a button for each thing that it offers.

import { screen } from "../board/screen.js";
import { el, fill, focus } from "../dom.js";
import { button } from "../forms.js";
import { counted } from "../game/cards.js";
import { digits, takes, tap, tapping } from "../game/taps.js";
import { board, redraw, watch } from "../state.js";
import { say } from "../words.js";
import { movingCards, ownHand } from "./felt.js";
import { answers, numbers, picker, stepper, ways } from "./inputs.js";
import { start, startAbout } from "./start.js";
import { told } from "./told.js";

// Where the focus goes when its control has gone, or is a card that cannot be played.
const NEXT = [
  "h2[tabindex]",
  "[aria-current]",
  ".ways .strong",
  ".own > :not([aria-disabled])",
  "button:not([aria-disabled])",
  "button",
];

let moreFor = null;

/** Offer a side its larger amounts, or with null put them away. */
export function askMore(lane) {
  const opener = document.getElementById(`more-${moreFor}`);
  moreFor = lane;
  redraw();
  focus(opener ?? document.querySelector(".stage button"));
}

/** The table as the page shows it, and the `kind` of thing that is showing, by which it is laid out. */
export function showing() {
  const { scene, behind, state } = board.table;
  // There is room here for a refusal beside its prompt, and the scores always show.
  const onlyScores = scene.standings.length && !(scene.title || scene.lines.length);
  const table =
    behind && (state.refused || onlyScores) ? { ...board.table, scene: behind, behind: null } : board.table;
  if (takes(table) !== "points") moreFor = null;
  return { ...table, kind: moreFor === null ? kindOf(table) : "more" };
}

function kindOf(table) {
  const { scene, behind, state, dealt } = table;
  const wanted = takes(table);
  if (state.verdict) return "verdict";
  if (wanted === "points") return scene.title ? "question" : "points";
  if (behind) return "notice";
  if (dealt && scene.cards?.held) return "felt";
  if (scene.answers.length) return "answers";
  if (!board.setup.virtual) return "notice";
  return wanted === "dealer" ? "start" : (wanted ?? (scene.typed === null ? "notice" : "number"));
}

function largerAmounts({ sides }) {
  const giving = (keys) => () => {
    tap(...keys, board.setup.buttons[moreFor]);
    askMore(null);
  };
  const cancel = button(say("Cancel"), () => askMore(null));
  return [
    el(".told", el("p.ask", say("Points for {name}", { name: sides[moreFor].label }))),
    numbers(1, (number) => giving(digits(number))),
    el(".ways", button(say("A go"), giving(["GO"])), button(say("Heels"), giving(["J"])), cancel),
  ];
}

const BESIDE = {
  card: picker,
  total: () => numbers(0, (number) => tapping(...digits(number), "OK")),
  number: stepper,
  answers,
  verdict: (table) => counted(table.verdict),
};

export function stage() {
  const onkeydown = (event) => event.key === "Escape" && moreFor !== null && askMore(null);
  const element = el("section.stage", { tabindex: -1, "aria-label": say("What the board wants"), onkeydown });
  let pixels;
  moreFor = null;

  function parts(table) {
    const { kind, scene } = table;
    if (kind === "start") return start(startAbout(table));
    if (kind === "more") return largerAmounts(table);
    // A QR code comes only as the panel's pixels.
    const code = scene.has_code && (pixels ??= screen());
    return [told(table), code, BESIDE[kind]?.(table), ways(table), kind === "felt" && ownHand(scene.cards)];
  }

  function read() {
    const table = showing();
    const { kind, scene, state, dealt, review, entries } = table;
    return startAbout(table) ?? [kind, moreFor, scene, state.refused, dealt, review, entries.length > 0];
  }

  watch(read, () => {
    const table = showing();
    movingCards(element, () => {
      element.dataset.kind = table.kind;
      fill(element, parts(table));
    });
    element.querySelector(".answers [aria-current]")?.scrollIntoView({ block: "nearest" });
    if (document.activeElement === element || document.activeElement.matches(".own [aria-disabled]")) {
      focus(NEXT.map((next) => element.querySelector(next)).find(Boolean));
    }
  });
  return element;
}
