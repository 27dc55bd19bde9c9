// Putting the record right: renaming a player, and the tallies that players already had.

import { ask } from "../ask.js";
import { el, fill, focus, note, panel } from "../dom.js";
import { button, dialog, field, form, input, nameInput, radios } from "../forms.js";
import { figure, say } from "../words.js";

const MOST_WINS = 999_999;

const nameField = (label, id) => field(label, nameInput(id, { required: true }));
const winsField = (label, id) =>
  field(label, input(id, { type: "number", min: 0, max: MOST_WINS, required: true }));
const tallyText = (names, wins) => names.map((name, side) => `${name} ${figure(wins[side])}`).join(" – ");

/** What a merge leads to. Where both have a tally against one player, `choose` is told whose is to stand. */
function mergeResult(names, { old_games: old, new_games: added, clashes }, choose) {
  function choice(which) {
    const label = which === "both" ? say("Both, added up") : say("That of {name}", { name: names[which] });
    const outcomes = clashes.map(({ against, results }) => tallyText([names.new, against], results[which]));
    return [which, el("span", label, el("b", outcomes.join("; ")))];
  }
  const games = { old: figure(old), new: figure(added), total: figure(old + added) };
  const name = clashes.map(({ against }) => against).join(", ");
  const clash = say("Both have a tally against {name}. Which is right?", { name });
  const which = radios("tally", clash, ["new", "old", "both"].map(choice), "new", choose);
  return [el("p", say("Games: {old} + {new} = {total}", games)), name && [el("p", clash), which]];
}

async function rename([old, name]) {
  const names = { old: old.value.trim(), new: name.value.trim() };
  const result = await ask(`renaming?${new URLSearchParams(names)}`);
  let tally = "new";
  const send = () => ask("rename", { ...names, tally });
  if (!result.merges && !result.unnamed) return send();
  const text = result.unnamed
    ? say("Every game of {old}, whoever sat there, goes to {new}. This cannot be undone.", names)
    : say("{old} and {new} become one player, {new}. This cannot be undone.", names);
  const action = result.unnamed ? say("Give them the name") : say("Make them one");
  const details = mergeResult(names, result, (which) => (tally = which));
  return dialog(text, { [action]: send }, details);
}

export function renaming() {
  const fields = [nameField(say("Player"), "old"), nameField(say("New name"), "new")];
  const help = say("Every game of theirs takes the new name. Give a name in use to make two players one.");
  return panel(say("Rename a player"), note(help), form(say("Rename"), rename).show(fields));
}

/** Two zeros remove the tally that these players have. */
function removeTally(names, tally) {
  const text = say("Remove the tally {tally}? The games played on this board stay.", { tally });
  return dialog(text, { [say("Remove the tally")]: () => ask("tally", { names, wins: [0, 0] }) });
}

function saveTally([first, firstWins, second, secondWins]) {
  const names = [first.value, second.value];
  const wins = [firstWins.valueAsNumber, secondWins.valueAsNumber];
  return wins.some(Boolean) ? ask("tally", { names, wins }) : removeTally(names, names.join(" – "));
}

/** The panel, and `show`, which takes every pair that has met. */
export function earlierTallies() {
  const adding = form(say("Save"), saveTally).show(
    nameField(say("First player"), "first"),
    winsField(say("Games the first had won"), "first-wins"),
    nameField(say("Second player"), "second"),
    winsField(say("Games the second had won"), "second-wins"),
  );
  function line({ sides }, place) {
    const [names, wins] = [sides.map((side) => side.label), sides.map((side) => side.earlier)];
    if (!wins.some(Boolean)) return null;
    const [id, tally] = [`tally-${place}`, tallyText(names, wins)];
    const onclick = async () => (await removeTally(names, tally)) !== false && focus(adding.elements.first);
    const remove = button(say("Remove"), onclick, { id: `remove-${id}`, "aria-describedby": id });
    return el("li", el("bdi", { id }, tally), remove);
  }
  const kept = el("ul.lines");
  const help = say("Games of cribbage won before this board. A new tally for the same two replaces the old.");
  const element = panel(say("A tally you already have"), note(help), adding, kept);
  return { element, show: (pairs) => fill(kept, pairs.map(line)) };
}
