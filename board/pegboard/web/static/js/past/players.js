// Putting the record right: renaming a player, and the tallies that players already had.

import { ask } from "../ask.js";
import { el, fill, focus, note, panel } from "../dom.js";
import { button, dialog, field, form, input, nameInput, radios } from "../forms.js";
import { figure, say } from "../words.js";

const MOST_WINS = 999_999;

const nameField = (word) => field(say(word), nameInput(word, { required: true }));
const winsField = (word) =>
  field(say(word), input(word, { type: "number", min: 0, max: MOST_WINS, required: true }));
const tallyText = (names, wins) => names.map((name, side) => `${name} ${figure(wins[side])}`).join(" – ");

/** What a merge leads to. Where both have a tally against one player, `choose` is told whose is to stand. */
function mergeResult(names, { old_games: old, new_games: added, clashes }, choose) {
  function choice(which) {
    const label = which === "both" ? say("tallyBoth") : say("tallyOf", { name: names[which] });
    const outcomes = clashes.map(({ against, results }) => tallyText([names.new, against], results[which]));
    return [which, el("span", label, el("b", outcomes.join("; ")))];
  }
  const clash = say("clash", { name: clashes.map(({ against }) => against).join(", ") });
  return [
    el("p", say("mergeGames", { old: figure(old), new: figure(added), total: figure(old + added) })),
    clashes.length > 0 && [
      el("p", clash),
      radios("tally", clash, ["new", "old", "both"].map(choice), "new", choose),
    ],
  ];
}

export function renaming() {
  const { show } = form(say("rename"), async ([old, name]) => {
    const names = { old: old.value.trim(), new: name.value.trim() };
    const result = await ask(`renaming?${new URLSearchParams(names)}`);
    let tally = "new";
    const rename = () => ask("rename", { ...names, tally });
    if (!result.merges && !result.unnamed) return rename();
    const [text, action] = result.unnamed ? ["unnamedAsk", "nameThem"] : ["mergeAsk", "merge"];
    const details = mergeResult(names, result, (which) => (tally = which));
    return dialog(say(text, names), { [say(action)]: rename }, details);
  });
  return panel(say("renameTitle"), note(say("renameNote")), show(nameField("oldName"), nameField("newName")));
}

/** The panel, and `show`, which takes every pair that has met. */
export function earlierTallies() {
  // Two zeros remove the tally that these players have.
  const remove = (names, tally) =>
    dialog(say("removeAsk", { tally }), {
      [say("removeTally")]: () => ask("tally", { names, wins: [0, 0] }),
    });
  const { element: adding, show: showFields } = form(
    say("save"),
    ([first, firstWins, second, secondWins]) => {
      const [names, wins] = [
        [first.value, second.value],
        [+firstWins.value, +secondWins.value],
      ];
      return wins.some(Boolean) ? ask("tally", { names, wins }) : remove(names, names.join(" – "));
    },
  );
  showFields(
    nameField("firstPlayer"),
    winsField("firstWins"),
    nameField("secondPlayer"),
    winsField("secondWins"),
  );

  function line({ sides }, place) {
    const [names, wins] = [sides.map((side) => side.label), sides.map((side) => side.earlier)];
    const [id, tally] = [`tally-${place}`, tallyText(names, wins)];
    const onclick = async () => (await remove(names, tally)) && focus(adding.querySelector("input"));
    return el(
      "li",
      el("bdi", { id }, tally),
      button(say("remove"), onclick, { id: `remove-${id}`, "aria-describedby": id }),
    );
  }
  const kept = el("ul.lines");
  const show = (pairs) =>
    fill(kept, pairs.filter(({ sides }) => sides.some((side) => side.earlier)).map(line));
  return { element: panel(say("tallyTitle"), note(say("tallyNote")), adding, kept), show };
}
