// The few controls that the views are made of.

import { ask, keepRead, outcome } from "./ask.js";
import { el, fill, focus, named, row, successor } from "./dom.js";
import { viewSignal } from "./state.js";
import { say } from "./words.js";

export const field = (label, control) => el(".field", el("label", { for: control.id }, label), control);
export const button = (label, onclick, more) => el("button", { type: "button", onclick, ...more }, label);

// Most clicks change what lies under the pointer, so the rest of a double click counts only on these.
const REPEATING = ".key, .side button, .stepper [type=button], #undo, input";
const isWithin = (box, { x, y }) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
let first = null;
function dropSecondClick(event) {
  const control = event.target.closest("button") ?? event.target;
  const repeats = control.matches(REPEATING);
  // A phone may count two quick taps as a double one even on neighbouring buttons.
  if (event.detail <= 1 || !first || !isWithin(first.box, event)) {
    first = { box: control.getBoundingClientRect(), repeats };
  } else if (!(first.repeats && repeats)) {
    event.preventDefault();
    event.stopPropagation();
  }
}
addEventListener("click", dropSecondClick, { capture: true });

/** `choices` are [value, label]. */
export function radios(name, label, choices, chosen, onchoose) {
  function radio([value, text]) {
    const about = { type: "radio", id: `${name}-${value}`, name, checked: value === chosen };
    return el("label.tick", el("input", { ...about, onchange: () => onchoose(value) }), text);
  }
  return el(".row", named(label, "radiogroup"), choices.map(radio));
}

// What is typed and not yet saved. It outlives its input, which new data, a new language or a tab replaces.
const drafts = new Map();

/** It shows its `value` until it is typed in. `scope` tells apart inputs of one id that are about different things. */
export function input(id, attributes, scope = "") {
  const key = `${scope}/${id}`;
  const oninput = () => (edited(control) ? drafts.set(key, control.value) : drafts.delete(key));
  const control = el("input", { id, autocomplete: "off", "data-draft": key, oninput, ...attributes });
  if (drafts.has(key)) control.value = drafts.get(key);
  return control;
}

const edited = (control) => control.value !== control.defaultValue;

/** `save` is given the inputs, and gives false if nothing was saved after all. `show` puts in the fields. */
export function form(action, save, ...buttons) {
  const { line, attempt, tell } = outcome();
  const fields = el(".grid.narrow");
  const inputs = () => [...fields.querySelectorAll("input")];
  function remind() {
    if (inputs().some(edited)) tell(say("Not saved yet."));
    else if (line.textContent === say("Not saved yet.")) tell("");
  }
  async function submit() {
    const sent = new Map(drafts);
    if ((await save(inputs())) === false) return;
    // What has been typed meanwhile stays.
    for (const control of inputs()) {
      const key = control.dataset.draft;
      if (drafts.get(key) !== sent.get(key)) continue;
      drafts.delete(key);
      control.value = control.defaultValue;
    }
    return say("Saved.");
  }
  function show(...shown) {
    fill(fields, shown);
    remind();
    return element;
  }
  const about = { onsubmit: () => attempt(submit), oninput: remind };
  const element = el("form", about, fields, row(el("button.strong", action), buttons, line));
  return { element, show };
}

// No form ever leaves the page.
addEventListener("submit", (event) => event.preventDefault());

/** No `maxlength`, which would cut a long name short without a word: the board checks names. */
export const nameInput = (id, attributes, scope) => input(id, { list: "known", ...attributes }, scope);
export const suggested = (names) => [...new Set(names)].map((value) => el("option", { value }));

/** The players' names. `save` is given null for each that was not edited, so another window's changes stand. */
export function seatsForm(save) {
  const typed = (control) => (edited(control) ? control.value : null);
  const { element, show } = form(say("Save the names"), (inputs) => save(inputs.map(typed)));
  const known = el("datalist", { id: "known" });
  const players = () => ask("players");
  keepRead(players, (names) => fill(known, suggested(names)));
  const seat = (value, number, scope) =>
    field(say("Player {number}", { number }), nameInput(`seat-${number}`, { value }, scope));
  element.append(known);
  return { element, show: (names, scope) => show(names.map((name, index) => seat(name, index + 1, scope))) };
}

export const choicesOf = (labels) => Object.entries(labels).map(([value, label]) => ({ value, label }));

// One line tells how the last choice from a list went. It stands beside that list, even once that is redrawn.
const choosing = outcome();
let lastList;

/**
 * `choices` have a `value` and a `label`. `onchoose` is given one, and a way to put the list back as it was.
 * Arrows change a closed list at each step. That is only looking: Enter chooses, and leaving puts it back.
 */
export function select(id, label, choices, chosen, onchoose) {
  const inForce = choices.findIndex(({ value }) => JSON.stringify(value) === JSON.stringify(chosen));
  const options = choices.map((choice, index) => el("option", { selected: index === inForce }, choice.label));
  let [stepping, looking] = [false, false];

  function putBack() {
    if (looking) choosing.tell("");
    looking = false;
    control.selectedIndex = inForce;
  }
  async function choose() {
    try {
      return await onchoose(choices[control.selectedIndex], putBack);
    } catch (error) {
      putBack();
      throw error;
    }
  }
  function onchange() {
    looking = stepping;
    lastList = { id, viewSignal };
    control.after(choosing.line);
    if (looking) choosing.tell(say("Not saved yet. Enter chooses it."));
    else choosing.attempt(choose);
  }
  function onkeydown(event) {
    stepping = !event.altKey && !["Enter", " ", "F4"].includes(event.key);
    if (looking && event.key === "Escape") putBack();
    if (!looking || event.key !== "Enter") return;
    event.preventDefault();
    onchange();
  }
  const control = el("select", { id, onchange, onkeydown, onblur: () => looking && putBack() }, options);
  control.onkeyup = control.onpointerdown = control.onfocus = () => void (stepping = false);
  const cell = field(label, control);
  if (lastList?.id === id && lastList.viewSignal === viewSignal) cell.append(choosing.line);
  return cell;
}

/**
 * Ask before going on. `jobs` has what to do, by its button's label. If that fails, the dialog stays to say why.
 * Resolves to what the job gives, or to false if it was cancelled.
 */
export async function dialog(text, jobs, ...details) {
  const { line, attempt } = outcome();
  const [opener, question] = [document.activeElement, el("p", { tabindex: -1 }, text)];
  let result = false;
  async function run(job) {
    result = await job();
    element.close();
  }
  const onsubmit = ({ submitter }) => attempt(() => run(jobs[submitter.textContent]));
  const actions = Object.keys(jobs).map((label) => el("button.strong", label));
  const cancel = button(say("Cancel"), () => element.close());
  const asked = el("form", { onsubmit }, question, details, line, row(actions, cancel));
  const element = el("dialog.panel", named(text, "alertdialog"), asked);
  document.querySelector("main").append(element);
  element.showModal();
  (element.querySelector("[type=number]") ?? question).focus();
  await new Promise((resolve) => (element.onclose = resolve));
  element.remove();
  focus(successor(opener));
  return result;
}
