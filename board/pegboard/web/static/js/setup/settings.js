// The board's settings as lists. Each is saved as it is chosen, and looking saves nothing.

import { ask } from "../ask.js";
import { el } from "../dom.js";
import { dialog, select } from "../forms.js";
import { board } from "../state.js";
import { say } from "../words.js";

const MOST = 9999;

export const gameOption = () => board.options.find(({ name }) => name === "game");

async function save(route, body) {
  const { also } = await ask(route, body);
  return also.length ? say("Saved. This also changed: {rules}.", { rules: also.join(", ") }) : say("Saved.");
}

function askNumber({ name, label }) {
  const question = say("{rule}: the number", { rule: label });
  const number = el("input", { type: "number", min: 0, max: MOST, required: true, "aria-label": question });
  const OK = () => save("number", { name, label, number: number.valueAsNumber });
  return dialog(question, { OK }, number);
}

export function settings(options) {
  return options.map((option) => {
    const { name, label, value, choices, typed } = option;
    // The lanes' head starts share a name.
    const id = `${name}-${options.filter((it) => it.name === name).indexOf(option)}`;
    const other = { label: say("Another number…") };
    function choose(choice, putBack) {
      const take = () => save("choose", { [name]: choice.value });
      if (choice !== other && !choice.warning) return take();
      putBack();
      document.getElementById(id).focus();
      return choice === other
        ? askNumber(option)
        : dialog(`${choice.label}. ${choice.warning}`, { [say("Use this set")]: take });
    }
    return select(id, label, typed ? [...choices, other] : choices, value, choose);
  });
}
