// The ways to answer a scene by touch: a card, a number, one of its answers or one of its hints.

import { el, link } from "../dom.js";
import { button } from "../forms.js";
import { cardButton, deck } from "../game/cards.js";
import { digits, tap, tapping } from "../game/taps.js";
import { board } from "../state.js";
import { say } from "../words.js";

const NUMBERS = 30;
const ANY_NUMBER = 999;

export function picker({ scene: { cards, count } }) {
  const out = [cards?.starter, ...(cards?.hand ?? []), ...(count?.cards ?? [])].map((card) => card?.code);
  // Not `tapping`: the picker stays, so a quick player need not wait for the last card to be taken.
  const pick = (code, taken) =>
    cardButton(`pick-${code}`, code, () => taken || tap(code), { "aria-disabled": taken });
  return deck((code) => pick(code, out.includes(code)));
}

/** Points at one tap. `giving` makes the click for a number. */
export function numbers(from, giving) {
  const key = (_, number) => number >= from && button(number, giving(number), { id: `number-${number}` });
  return el(".numbers", Array.from({ length: NUMBERS }, key));
}

/** A number to step up and down, or to type. Nothing goes to the board until it is entered. */
export function stepper({ scene: { ask, typed, offered }, state, sheet, in_menu: inMenu }) {
  const most = sheet && !inMenu ? state.cards : ANY_NUMBER;
  const about = { id: "stepped", type: "number", min: 0, required: true, "aria-label": ask };
  const number = el("input", { value: typed || (offered ?? 0), ...about });
  const heard = el("span.unseen", { role: "status" });
  function step(sign, by, id, name) {
    const onclick = () =>
      (heard.textContent = number.value = Math.max(0, Math.min(most, +number.value + by)));
    return button(sign, onclick, { id, "aria-label": name });
  }
  const keys = () => [...digits(typed).map(() => "UNDO"), ...digits(number.valueAsNumber), "OK"];
  const onclick = (event) => number.validity.valid && tapping(...keys())(event);
  const enter = el("button.strong", { id: "enter", onclick }, "OK");
  return el(
    "form.stepper",
    step("−", -1, "oneFewer", say("One fewer")),
    number,
    step("+", 1, "oneMore", say("One more")),
    enter,
    heard,
  );
}

export function answers({ scene: { answers: all, cursor } }) {
  const { virtual } = board.setup;
  function answer({ label, value, ticked, keys }, index) {
    // Beside a built board, its pad has to give the answer.
    const text = virtual || cursor !== null ? label : `${keys[0]}: ${label}`;
    const state = { disabled: !virtual, "aria-current": index === cursor, "aria-pressed": ticked };
    return button([el("span", text), " ", el("small", value)], tapping(...keys), {
      id: `answer-${label}`,
      ...state,
    });
  }
  return el(".grid.answers.scrolls", all.map(answer));
}

export function ways({ kind, scene, behind, state, sheet, way, entries, review, in_menu: inMenu }) {
  const toReview = review && !inMenu && el(".ways", link(`#history/${review}`, say("Review the game")));
  if (!board.setup.virtual) return toReview;
  // Left out: what the inputs, the list of the count and the Undo button already do.
  const spare = {
    number: ["OK", "CHECK", "UNDO"],
    answers: scene.cursor === null ? [] : ["OK"],
    verdict: ["DOWN"],
    points: ["CHECK"],
    question: ["UNDO"],
    card: ["UNDO"],
    felt: ["CHECK"],
    notice: behind && sheet ? ["DOWN"] : [],
  }[kind];
  const offered = scene.hints.filter(
    ({ keys, pad_only: pad }) => keys.length && !pad && !spare?.includes(keys.at(-1)),
  );
  const doubted = ["challenge", "hands"].includes(way) && entries.length > 0 && !inMenu;
  if (doubted && (kind === "points" || (kind === "notice" && state.phase === "over"))) {
    offered.unshift({ label: way === "challenge" ? say("Check this hand") : say("Check"), keys: ["CHECK"] });
  }
  function offer({ label, keys }) {
    const main = kind !== "points" && (keys[0] === "OK" || (kind === "felt" && keys[0] === "GO"));
    return button(el("span", label), tapping(...keys), {
      id: `way-${keys.join("-")}`,
      class: main && "strong",
    });
  }
  return [toReview, el(".ways", offered.map(offer))];
}
