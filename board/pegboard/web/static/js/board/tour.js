// "Try this": leads a newcomer through pegging as on wood to a first checked hand, pointing at each key.

import { el, fill, row } from "../dom.js";
import { button } from "../forms.js";
import { board, keep, kept, redrawn, watch } from "../state.js";
import { say } from "../words.js";
import { legend } from "./keys.js";

// A step is its words, and then each key after the place that it is pressed at. See `placeOf`.
// So the tour goes by the game alone, and finds its way again after any slip, UNDO or reload.
const AS_ON_WOOD = [
  ["tourDeal", { start: "P1" }],
  ["tourFifteen", { "play 0,0": "P2", "play 0,1": "P2" }],
  ["tourGo", { "play 0,2": "P1" }],
];
const cardsAt = (place) => [
  "tourHand",
  Object.fromEntries([..."5469K"].map((key, done) => [`${place} [${"5469".slice(0, done)}]`, key])),
];
const STEPS = {
  challenge: [
    ...AS_ON_WOOD,
    ["tourClaim", { "play 1,2": "8", "play 1,2 8": "P2" }],
    ["tourCheck", { "play 1,10": "CHECK", "play 1,10 ?": "1" }],
    cardsAt("play 1,10"),
  ],
  hands: [
    ...AS_ON_WOOD,
    ["tourShow", { "play 1,2": "OK" }],
    ["tourClaim", { "show 1,2": "8", "show 1,2 8": "P2" }],
    cardsAt("show 1,2"),
  ],
};
const MOST_ENTRIES = 5; // past this they are playing, not following
const HELP = {
  start: "helpStart",
  show: "helpShow",
  bids: "helpBids",
  tricks: "helpTricks",
  over: "helpOver",
};
const HELP_IN_PLAY = { challenge: "helpTrust", hands: "helpPlay", cards: "helpCards" };

function placeOf({ state: { phase, dealer, scores }, scene: { typed, cards, answers } }) {
  if (phase === "start") return !typed && phase;
  const keyed = cards && `[${[cards.starter, ...cards.hand].map((card) => card?.code ?? "").join("")}]`;
  return dealer === 1 && [phase, scores, typed, keyed, answers.length && "?"].filter(Boolean).join(" ");
}

const looking = () => board.camera.sight !== "none";
/** The tour's keys are those of the usual game, and its cards are not those that a camera sees. */
const fits = ({ usual_rules: usual, way, state }) =>
  usual && way in STEPS && !state.seen.length && !looking();
const canStart = (table) => fits(table) && table.state.phase === "start";

function help({ state: { phase }, way }) {
  if (looking() && ["play", "show"].includes(phase) && way in HELP_IN_PLAY)
    return way === "challenge" ? "helpWatched" : "helpSeen";
  return (way !== "board" && (HELP[phase] ?? HELP_IN_PLAY[way])) || "tourLeft";
}

function stepAt(table) {
  const steps = STEPS[table.way];
  const index = steps.findIndex(([, keys]) => placeOf(table) in keys);
  if (index < 0 || table.in_menu) return null;
  const [words, keys] = steps[index];
  const title = say("tourStep", { step: index + 1, steps: steps.length });
  return { title, words, keys: Object.values(keys), done: Object.keys(keys).indexOf(placeOf(table)) };
}

/** "on", "helping", "caught" or "done". It stays open until it is closed, or the keys would move under a finger. */
function tourAt(table) {
  const { verdict, phase } = table.state;
  const tour = kept("tour") ?? (canStart(table) ? "on" : "done");
  const playing = table.entries.length > MOST_ENTRIES;
  if (tour === "caught" && playing) return "helping";
  if (tour !== "on") return tour;
  if (verdict?.claimed === 8 && verdict.actual === 9) return "caught";
  return verdict || playing || (phase !== "start" && !fits(table)) ? "helping" : "on";
}

function advice() {
  const { table } = board;
  const helping = { title: say("tourLeftTitle"), words: help(table), offer: "close" };
  return {
    on: { ...((fits(table) && stepAt(table)) || helping), offer: "skip" },
    caught: { title: say("tourDoneTitle"), words: "tourDone", offer: "close" },
    helping,
    done: { title: say("keyboard"), words: "shortcuts", offer: "showMe" },
  }[tourAt(table)];
}

export function hint(pointAt, link) {
  function act() {
    keep("tour", tourAt(board.table) !== "done" ? "done" : canStart(board.table) ? "on" : "helping");
    scrollTo(0, 0);
  }
  // Only new words are written, as a screen reader says whatever is.
  const words = () => [advice().title, say(advice().words)];
  const text = redrawn(el("p", { "aria-live": "polite" }), words, ([title, rest]) => [
    el("strong", title),
    " ",
    rest,
  ]);
  const [caps, action] = [el(".row.caps"), button("", act)];
  const element = el("section.panel.hint", { "aria-label": say("tryThis") }, text, caps, row(action, link));

  const tour = () => tourAt(board.table);
  watch(tour, (now) => now !== "done" && keep("tour", now));
  watch(advice, ({ keys = [], done = 0, offer }) => {
    const cap = (key, index) =>
      el("kbd", { class: index < done ? "past" : index === done && "now" }, legend(key));
    fill(caps, keys.map(cap));
    fill(action, say(offer));
    element.classList.toggle("resting", offer === "showMe");
    pointAt(keys[done]);
  });
  return element;
}
