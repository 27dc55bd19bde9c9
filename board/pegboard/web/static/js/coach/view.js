// The coach. Pick the cards dealt, and see every throw ranked and what your own cost.

import { ask, outcome } from "../ask.js";
import { el, note, panel, table } from "../dom.js";
import { button, radios } from "../forms.js";
import { cardButton, deck, hand } from "../game/cards.js";
import { board, redraw, redrawn, shownWhile, watch } from "../state.js";
import { decimal, percent, say, sayAs } from "../words.js";
import { odds } from "./odds.js";

// Kept while other tabs are looked at. `ranked` is the board's answer, once all the cards are picked.
const deal = { dealt: [], thrown: [], dealer: true, expert: false, ranked: null };

function change(changes) {
  Object.assign(deal, changes);
  redraw();
}

const game = () => board.table.coach ?? {};
const toggled = (cards, card) =>
  cards.includes(card) ? cards.filter((it) => it !== card) : [...cards, card];
const ownThrow = () =>
  deal.ranked?.options.find(({ discard }) => discard.every((card) => deal.thrown.includes(card)));

export function coachView() {
  // Against the board the cards are known.
  const held = () => board.table.state.phase === "throw" && board.table.state.hand;
  const known = () => [held(), board.table.state.dealer === 1, game().dealt];
  watch(known, ([dealt, dealer, size]) => {
    if (dealt) change({ dealt, dealer, thrown: String(dealt) === String(deal.dealt) ? deal.thrown : [] });
    else if (deal.dealt.length > size) change({ dealt: [], thrown: [] });
  });
  const view = el(".view.two.coach", picker(), advice(), odds());
  const refusal = el(".view", panel(sayAs("tab", "Coach"), el("p", say("The coach knows only cribbage."))));
  return [shownWhile(view, () => Boolean(board.table.coach)), shownWhile(refusal, () => !board.table.coach)];
}

/** Radio buttons for a field of `deal`. */
function either(name, label, ...choices) {
  const draw = (chosen) => radios(name, label, choices, chosen, (value) => change({ [name]: value }));
  return redrawn(el("div"), () => deal[name], draw);
}

function picker() {
  function pick(card) {
    const picked = deal.dealt.includes(card);
    const state = { "aria-pressed": String(picked), disabled: deal.dealt.length === game().dealt && !picked };
    const onclick = () => change({ dealt: toggled(deal.dealt, card), thrown: [] });
    return cardButton(`pick-${card}`, card, onclick, state);
  }
  const counts = () => ({ picked: deal.dealt.length, dealt: game().dealt });
  const count = () => say("Pick the cards you were dealt: {picked} of {dealt}.", counts());
  const [own, theirs] = [say("My crib"), say("Their crib")];
  const whose = either("dealer", say("Whose crib is it?"), [true, own], [false, theirs]);
  const clear = button(say("Clear"), () => change({ dealt: [], thrown: [] }));
  const cards = () => deck(pick);
  return panel(
    say("What to throw"),
    el(".row.apart", whose, clear),
    redrawn(el("p.quiet", { role: "status" }), count),
    redrawn(el("div"), () => [deal.dealt, game().dealt], cards),
  );
}

function advice() {
  const { line, attempt } = outcome();
  const answer = redrawn(el(".stack"), () => [deal.ranked, deal.thrown], ranking);
  const query = () => `cards=${deal.dealt}&dealer=${deal.dealer}&expert=${deal.expert && game().expert}`;
  // The expert goes by the score.
  const question = () => JSON.stringify([query(), game()]);
  let last = query();
  async function consult(asked) {
    const byHand = last !== query();
    last = query();
    change({ ranked: null });
    if (deal.dealt.length !== game().dealt) return;
    const ranked = await ask(`discards?${query()}`);
    if (asked !== question()) return;
    change({ ranked });
    if (byHand) answer.firstChild.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }
  watch(question, (asked) => attempt(() => consult(asked)));
  const adviser = either("expert", say("Who advises?"), [false, say("Hand and crib")], [true, say("Expert")]);
  const heard = redrawn(el("p.unseen", { role: "status" }), cost);
  shownWhile(adviser, () => game().expert);
  return panel(say("The coach says"), adviser, answer, heard, line);
}

function cost() {
  const [own, best] = [ownThrow(), deal.ranked?.options[0]];
  if (!own) return "";
  const lost = "win" in own ? 100 * (best.win - own.win) : best.total - own.total;
  if (lost < 0.005) return say("Yours was the best throw.");
  const points = decimal(lost, 2);
  return "win" in own
    ? say("Your throw cost {points} percentage points of your chance of winning.", { points })
    : say("Your throw cost {points} on average.", { points });
}

function ranking([ranked, thrown]) {
  if (!ranked) return note(say("Once the cards are picked, every throw is ranked here."));
  const { options, scores } = ranked;
  const [expert, chance] = ["pegging" in options[0], "win" in options[0]];
  const line = ({ discard, hand: kept, crib, pegging, total, least, most, win }) => [
    hand(discard, "small"),
    decimal(kept, 2),
    decimal(deal.dealer ? crib : -crib, 2, "always"),
    expert && decimal(pegging, 2, "always"),
    el("b", decimal(total, 2)),
    expert ? chance && percent(win) : `${least}–${most}`,
  ];
  const last = expert ? chance && sayAs("column", "Win") : sayAs("least to most points", "Range");
  const parts = [say("Hand"), say("Crib"), expert && say("Pegging"), say("Total")];
  const all = table(say("The coach says"), [sayAs("heading", "Throw"), ...parts, last], options.map(line));
  all.querySelectorAll("tbody tr")[options.indexOf(ownThrow())]?.setAttribute("aria-current", true);
  function mine(card) {
    const onclick = () => change({ thrown: toggled(thrown, card).slice(-game().thrown) });
    return cardButton(`threw-${card}`, card, onclick, { "aria-pressed": String(thrown.includes(card)) });
  }
  const method = expert
    ? say("Pegging is what you peg less what they peg. They are taken to throw well.")
    : say("Mean points over every starter. Others throw at random, and pegging is not counted.");
  const from = scores && { mine: scores[0], theirs: scores[1] };
  return [
    el("p.row.best", el("b", say("Best to throw")), hand(options[0].discard)),
    note(say("Tap what you threw, to see what it cost.")),
    el("p.hand.own", deal.dealt.map(mine)),
    el("p.cost", { "aria-hidden": true }, cost()),
    all,
    note(
      method,
      " ",
      from && say("The order is by your chance of winning from {mine} to their {theirs}.", from),
    ),
  ];
}
