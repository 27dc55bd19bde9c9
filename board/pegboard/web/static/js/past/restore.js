// Restoring a backup or a spreadsheet. What it would change is shown first.

import { ask, outcome } from "../ask.js";
import { el, fill, focus, list, note, panel, row } from "../dom.js";
import { button, dialog, radios } from "../forms.js";
import { board, update } from "../state.js";
import { figure, say, when } from "../words.js";

const POLL_GAP = 400; // milliseconds

// A restore may bring another language, which replaces the view. It must still say how it went.
const { line, attempt, tell } = outcome();
let restored = null;
addEventListener("hashchange", () => (restored = null));

export function restorePanel() {
  const picker = el("input", { type: "file", hidden: true, onchange: () => attempt(restore) });
  const choose = button(say("Choose a file"), () => picker.click());
  const stage = row(choose);
  const most = { most: figure(board.setup.largest_backup / 1e6) };
  const limit = say(
    "Choose a backup, or a spreadsheet of games saved as CSV. You see what it would change before anything does. The file may be up to {most} MB.",
    most,
  );
  tell(restored ? verdict(restored) : "", "done");

  /** Ask, and meanwhile show how much has been sent, and then how far the board has got. */
  async function slowly(text, route, body) {
    const bar = el("progress", { id: "restoring" });
    const label = el("label", { for: bar.id }, text);
    function onprogress({ loaded, total }) {
      label.textContent = loaded < total ? say("Sending the file…") : text;
      bar.value = loaded < total ? loaded / total : 0;
    }
    async function poll() {
      const { share } = await ask("restore/progress").catch(() => ({}));
      if (share) bar.value = share;
    }
    const timer = setInterval(poll, POLL_GAP);
    fill(stage, label, bar);
    try {
      return await ask(route, body, { onprogress });
    } finally {
      clearInterval(timer);
      fill(stage, choose);
      focus(choose);
    }
  }

  /** What the file would change, or false if the question about its dates is cancelled. */
  async function read(file, order) {
    try {
      return await slowly(say("Reading the file…"), order ? `restore?dates=${order}` : "restore", file);
    } catch (error) {
      if (!error.dates) throw error;
      const way = ([which, day]) => [when(`${day}T12:00`, { dateStyle: "long" }), () => which];
      const chosen = await dialog(error.message, Object.fromEntries(Object.entries(error.dates).map(way)));
      return chosen && read(file, chosen);
    }
  }

  async function restore() {
    const [file] = picker.files;
    // Cleared, so that the same file can be chosen again.
    picker.value = "";
    restored = null;
    if (file?.size > board.setup.largest_backup)
      throw new Error(say("That file is larger than {most} MB. Is it the right one?", most));
    const report = file && (await read(file));
    if (!report) return;
    const [{ id }, take] = [report, {}];
    const question = say("Nothing has been added yet. The file holds:");
    const agreed = await dialog(question, { [say("Add to this board")]: () => true }, summary(report, take));
    if (!agreed) return ask("restore/cancel", { id });
    restored = await slowly(say("Adding the games…"), "restore/confirm", { id, take });
    // The date of the last backup may have changed too.
    update({ history: board.history });
    return verdict(restored);
  }
  return panel(say("Restore a backup, or add old games"), note(limit), picker, stage, line);
}

/** "Restored" is said only of a file of which all is now on the board. */
function verdict(report) {
  if (report.cut_short)
    return say("Only the first part is added. The file is cut short: the rest is missing.");
  if (report.damaged) return say("All that was sound is added, but some of the file was left out.");
  if (!report.is_backup) return say("The games are added.");
  return report.differences.every(({ taken }) => taken)
    ? say("The backup is restored.")
    : say("The games are added. Where the backup differed, the board kept its own.");
}

function summary(report, take) {
  const names = {
    added: say("New games"),
    updated: say("Games in a later state"),
    mended: say("Whole copies of damaged games"),
    unchanged: say("Games that are here already"),
    damaged: say("Left out"),
  };
  const counted = Object.keys(names).filter((name) => report[name] || name === "added");
  const count = (name) => el(`.row.apart.${name}`, el("dt", names[name]), el("dd", figure(report[name])));
  const lost = new Set([report.cut_short && leftOut({ kind: "rest" }), ...report.left_out.map(leftOut)]);
  // Settings are taken or left together, as one may need another.
  const settings = (taken) =>
    report.differences.filter((one) => one.kind === "setting" && one.taken === taken);
  const others = report.differences.filter((one) => one.kind !== "setting").map((one) => [one]);
  return [
    el("dl.backup-counts", counted.map(count)),
    list("ul.failed", [...lost].filter(Boolean)),
    report.players.length > 0 && el("p", say("New players: {names}", { names: report.players.join(", ") })),
    report.resumed && el("p", say("Its game in progress goes on the board.")),
    report.left_unfinished && el("p", say("The board keeps to its own latest game.")),
    [...others, settings(true), settings(false)].map((group) => group.length > 0 && choice(group, take)),
  ];
}

function leftOut({ kind, game, id, reason }) {
  if (kind === "row") return say("Row {number}: {reason}", { number: game, reason });
  if (kind === "game")
    return game && `${say("Game {number} of the file", { number: game })} ${id?.slice(0, 8) ?? ""}`;
  if (kind === "rest") return say("The file is cut short: the rest is missing.");
  return kind === "tally" ? say("A tally that is not sound") : say("The settings, which are damaged");
}

/** Shows both sides of a group of differences, and notes in `take` whose is chosen. */
function choice(group, take) {
  const [{ key, kind, taken, words }] = group;
  const title = kind === "setting" ? say("Settings") : words[0];
  function side(fromFile) {
    const value = (one) =>
      el("b", kind === "setting" && `${one.words[0]}: `, el("bdi", one.words[fromFile ? 2 : 1]));
    const label = fromFile ? say("Take the backup's") : say("Keep this board's");
    return [fromFile, el("span", label, group.map(value))];
  }
  const choose = (fromFile) => group.forEach((one) => (take[one.key] = fromFile));
  return [el("h3", title), radios(`take-${key}`, title, [false, true].map(side), taken, choose)];
}
