// The coach. Pick the cards dealt, and see every throw ranked and what your own cost.

import { ask, outcome } from "../ask.js";
import { el, note, panel, table } from "../dom.js";
import { button, radios } from "../forms.js";
import { cardButton, deck, hand } from "../game/cards.js";
import { board, redraw, redrawn, shownWhile, watch } from "../state.js";
import { decimal, percent, say } from "../words.js";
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
  const known = ({ state } = board.table) => [
    state.phase === "throw" && state.hand,
    state.dealer === 1,
    game().dealt,
  ];
  watch(known, ([dealt, dealer, size]) => {
    if (dealt) change({ dealt, dealer, thrown: String(dealt) === String(deal.dealt) ? deal.thrown : [] });
    else if (deal.dealt.length > size) change({ dealt: [], thrown: [] });
  });
  const view = el(".view.two.coach", picker(), advice(), odds());
  const refusal = el(".view", panel(say("coach"), el("p", say("onlyCribbage"))));
  return [shownWhile(view, () => Boolean(board.table.coach)), shownWhile(refusal, () => !board.table.coach)];
}

/** Two ways for a field of `deal` to be. `words` has the word for each. */
function either(name, label, words) {
  const choices = Object.entries(words).map(([word, value]) => [value, say(word)]);
  const draw = (chosen) => radios(name, say(label), choices, chosen, (value) => change({ [name]: value }));
  return redrawn(el("div"), () => deal[name], draw);
}

function picker() {
  function pick(card) {
    const picked = deal.dealt.includes(card);
    const state = { "aria-pressed": String(picked), disabled: deal.dealt.length === game().dealt && !picked };
    return cardButton(
      `pick-${card}`,
      card,
      () => change({ dealt: toggled(deal.dealt, card), thrown: [] }),
      state,
    );
  }
  const count = () => say("pick", { picked: deal.dealt.length, dealt: game().dealt });
  const whose = either("dealer", "whoseCrib", { myCrib: true, theirCrib: false });
  const clear = button(say("clear"), () => change({ dealt: [], thrown: [] }));
  const cards = () => deck(pick);
  return panel(
    say("throwTitle"),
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
  const adviser = either("expert", "whoAdvises", { plainCoach: false, expert: true });
  const heard = redrawn(el("p.unseen", { role: "status" }), cost);
  return panel(
    say("advice"),
    shownWhile(adviser, () => game().expert),
    answer,
    heard,
    line,
  );
}

function cost() {
  const [own, best] = [ownThrow(), deal.ranked?.options[0]];
  if (!own) return "";
  const lost = "win" in own ? 100 * (best.win - own.win) : best.total - own.total;
  return say(lost < 0.005 ? "ownIsBest" : "win" in own ? "ownCostChance" : "ownCost", {
    points: decimal(lost, 2),
  });
}

function ranking([ranked, thrown]) {
  if (!ranked) return note(say("adviceLater"));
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
  const words = ["throw", "hand", "crib", expert && "pegging", "total", expert ? chance && "win" : "range"];
  const headings = words.map((word) => word && say(word));
  const all = table(say("advice"), headings, options.map(line));
  all.querySelectorAll("tbody tr")[options.indexOf(ownThrow())]?.setAttribute("aria-current", true);
  function mine(card) {
    const onclick = () => change({ thrown: toggled(thrown, card).slice(-game().thrown) });
    return cardButton(`threw-${card}`, card, onclick, { "aria-pressed": String(thrown.includes(card)) });
  }
  return [
    el("p.row.best", el("b", say("bestThrow")), hand(options[0].discard)),
    note(say("ownThrow")),
    el("p.hand.own", deal.dealt.map(mine)),
    el("p.cost", { "aria-hidden": true }, cost()),
    all,
    note(
      say(expert ? "expertNote" : "throwNote"),
      scores && ` ${say("expertScore", { mine: scores[0], theirs: scores[1] })}`,
    ),
  ];
}
