// A scene's words and cards.

import { el, heading, list } from "../dom.js";
import { shownHand } from "../game/cards.js";
import { board } from "../state.js";
import { farSide, pile } from "./felt.js";

const NO_PILE = { cards: [], total: null };

export function told(table) {
  const { kind, scene, state, dealt, verdict } = table;
  const title = scene.title || (kind === "verdict" && verdict.title);
  // The board's own hand is counted out on the cards, so its lines would say that twice.
  const countedOut = dealt && state.verdict?.claimed === null && verdict.count.length;
  const lines = !countedOut && scene.lines.map((line) => el("p", line));
  // A round's result has the unit of its figures as an aside, and those are in the round's own table.
  const head = title && heading(title, !(table.sheet && table.behind) && scene.aside);
  return el(".told", head, cardsOf(table), lines, figures(table), prompt(table));
}

function cardsOf({ kind, scene: { cards, count }, state, dealt }) {
  if (kind === "felt") {
    // The first card thrown is in the crib, though the throw is not entered yet.
    const crib = dealt.crib + state.hand.length - cards.hand.length;
    return [farSide({ ...dealt, crib }, cards.starter), pile(count ?? NO_PILE, dealt.laid)];
  }
  const codes = cards?.hand.map(({ code }) => code);
  const starter = cards?.starter && (cards.starter.code ?? "");
  return [count && pile(count, dealt?.laid), cards && shownHand(starter, codes)];
}

/** Any but the scores and a round's bids, which have their own place. */
function figures({ kind, scene: { standings, rows }, sides, sheet, in_menu: inMenu }) {
  const others = standings.filter(({ value }) => !sides.some(({ score }) => value === String(score)));
  const line = ({ label, value }) => [label, " ", el("b", value)];
  return kind !== "verdict" && (!sheet || inMenu) && list("ul.lines", [...others, ...rows], line);
}

/** Beside a built board it is the pad that answers, so the words about the pad stay. */
function prompt({ kind, scene, behind, state, refused_tap: refusedTap }) {
  const { virtual } = board.setup;
  const refused = virtual ? refusedTap : state.refused;
  const ask = (virtual && scene.touch?.ask) || scene.ask;
  const isTip = ({ keys, pad_only: pad }) => !keys.length && !pad && !behind;
  const tips = virtual
    ? scene.hints.filter(isTip).map(({ label }) => label)
    : scene.hints.map(({ text }) => text);
  // Between the two halves there is room for two lines, and how to peg matters least.
  const crowded = virtual && kind === "points" && (refused || tips.length);
  // On the card table an empty line keeps its room, so that the cards do not jump.
  const line = (selector, text, ...more) => (text || kind === "felt") && el(selector, text, more);
  return [
    refused ? line("p.refused", refused) : line("p.news", scene.news),
    !crowded && line("p.ask", ask, scene.typed && kind !== "number" && [" ", el("b", scene.typed)]),
    tips.length > 0 && list("ul.row.quiet", tips),
  ];
}
