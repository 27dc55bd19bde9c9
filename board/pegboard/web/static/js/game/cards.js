// Playing cards, drawn. A code is such as 5H or TC, or a rank alone where the suit is not known.

import { el, list, unseen } from "../dom.js";
import { board } from "../state.js";
import { say } from "../words.js";

export const RANKS = "A23456789TJQK";
// The selector after each sign keeps a phone from drawing it as an emoji.
const SIGNS = { S: "♠\ufe0e", H: "♥\ufe0e", C: "♣\ufe0e", D: "♦\ufe0e" };
const LONG_COUNT = 5;

/** What is printed for a rank or a key, in the board's language. */
export const printed = (rank) =>
  rank === "T" ? "10" : (board.setup.courts[["J", "Q", "K"].indexOf(rank)] ?? rank);

function drawn(selector, code, attributes) {
  const [rank, suit] = code;
  const red = suit === "H" || suit === "D";
  const about = { class: red && "red", "aria-label": board.setup.cards[code], "data-card": code };
  return el(selector, { ...about, ...attributes }, el("b", printed(rank)), SIGNS[suit]);
}

/** With no code, it is the place for a card that is still to come. */
export const card = (code) => (code ? drawn("span.card", code, { role: "img" }) : el("span.card.gap"));
export const starter = (code) =>
  code ? drawn("span.card.starter", code, { role: "img" }) : el("span.card.starter.gap");
export const faceDown = (name) => el("span.card.down", { "data-card": name });
export const hand = (codes, kind) => el("span.hand", { class: kind }, codes.map(card));

export const cardButton = (id, code, onclick, state) =>
  drawn("button.card", code, { type: "button", id, onclick, ...state });

/** A hand that is being counted, after its starter. That is null if there is none, and "" if it is still to come. */
export function shownHand(first, codes, kind = "shown") {
  const lead = first !== null && [unseen(say("Starter")), starter(first)];
  return el("span.hand", { class: kind }, lead, codes.map(card));
}

/** All 52, suit by suit. `draw` makes each from its code. */
export function deck(draw) {
  const suit = (sign) => [...RANKS].map((rank) => draw(rank + sign));
  return list("ul.deck", Object.keys(SIGNS), suit);
}

/** A verdict's count as a player would say it: each combination, beside the cards that make it. */
export function counted({ count }) {
  const element = list("ol.counted", count, ({ say: said, cards }) => [said, hand(cards, "small")]);
  element.ariaLabel = say("The hand, counted");
  element.classList.toggle("long", count.length > LONG_COUNT);
  return count.length > 0 && element;
}
