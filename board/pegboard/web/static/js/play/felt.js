// The cards of a scene, on the table. Against the board they are dealt, thrown and laid.

import { el, named, unseen } from "../dom.js";
import { card, cardButton, faceDown, hand } from "../game/cards.js";
import { tapping } from "../game/taps.js";
import { board } from "../state.js";
import { say, sayAs } from "../words.js";

const STILL = matchMedia("(prefers-reduced-motion: reduce)");

/** `laid` has the suits, which the board's own screen has no room for. */
export function pile({ cards, total, ended }, laid = []) {
  const codes = cards.map(({ code }, index) => laid.at(index - cards.length) ?? code);
  const about = { ...named(say("The cards laid")), class: ended && "ended", "--cards": cards.length };
  const count = el("p.total", el("small", sayAs("of the cards laid", "Count")), " ", el("b", total));
  return el(".pile", about, hand(codes), total !== null && count);
}

/** The player's own cards. They stay buttons on the board's turn, so that the focus has somewhere to be. */
export function ownHand({ hand: held, cursor }) {
  function own({ code, playable }, index) {
    const state = { "aria-disabled": !playable, "aria-current": index === cursor };
    return board.setup.virtual ? cardButton(`own-${code}`, code, tapping(code), state) : card(code);
  }
  return el(".hand.own", named(say("Your cards")), held.map(own));
}

/** The far side of the table: the starter, the board's hand and the crib. */
export function farSide({ theirs, crib, own_crib: own }, starter) {
  const backs = (name, count) =>
    count ? Array.from({ length: count }, (_, index) => faceDown(name + index)) : card(null);
  const place = (cards, ...words) => el("div", el("span.hand", cards), el("small", words));
  return el(
    ".far",
    place(starter ? card(starter.code) : backs("pack", 1), say("Starter")),
    place(backs("theirs", theirs), unseen(`${say("The board's cards")}: ${theirs}`)),
    place(backs("crib", crib), own ? say("Your crib") : say("The board's crib"), unseen(`: ${crib}`)),
  );
}

/** Redraw, and slide each card from where it was. A new card comes from where one has just gone. */
export function movingCards(element, draw) {
  if (STILL.matches) return draw();
  const cards = () => [...element.querySelectorAll(":is(.far, .pile, .own) [data-card]")];
  const places = () => new Map(cards().map((one) => [one.dataset.card, one.getBoundingClientRect()]));
  const before = places();
  draw();
  const after = places();
  const left = [...before].filter(([name]) => !after.has(name)).map(([, box]) => box);
  for (const one of cards()) {
    const [from, to] = [before.get(one.dataset.card) ?? left.shift(), after.get(one.dataset.card)];
    if (!from || (from.x === to.x && from.y === to.y)) continue;
    const was = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
    one.animate({ transform: [was, "none"] }, { duration: 320, easing: "ease-out" });
  }
}
