// Taking a backup off the board, and restoring one.

import { ask, keepRead, outcome, pause } from "../ask.js";
import { el, fill, focus, list, note, panel, row } from "../dom.js";
import { button, dialog, radios } from "../forms.js";
import { board, redraw, update, viewSignal, watch } from "../state.js";
import { figure, say, when } from "../words.js";

const POLL_GAP = 400; // milliseconds
const DOWNLOAD_POLL_GAP = 1000;
const DOWNLOAD_POLLS = 600;
const COUNTS = {
  added: "backupAdded",
  updated: "backupUpdated",
  mended: "backupMended",
  unchanged: "backupUnchanged",
  damaged: "backupDamaged",
};

// What the board says of its backups, and the word for how the last restore went. A restore may bring
// another language, which replaces the view, so they are kept here.
let [status, restored] = [null, null];
addEventListener("hashchange", () => (restored = null));

export function backupPanel() {
  const last = el("div", { role: "status" });
  const signal = viewSignal;
  function show(found) {
    status = found;
    const since =
      found.games_since > 0 && el("p.doubt", say("gamesSince", { count: figure(found.games_since) }));
    fill(last, found.taken ? say("lastTaken", { when: when(found.at) }) : say("neverTaken"), since);
    redraw();
  }
  // A page is not told when its download ends.
  async function awaitDownload() {
    for (let polls = 0; polls < DOWNLOAD_POLLS && !signal.aborted; polls++) {
      await pause(DOWNLOAD_POLL_GAP);
      const found = await ask("backup").catch(() => status);
      if (JSON.stringify(found) !== JSON.stringify(status)) return show(found);
    }
  }
  keepRead(() => ask("backup"), show);
  const download = (format, word, onclick) =>
    el("a.button", { href: `/page/export?format=${format}`, download: "", onclick }, say(word));
  const why = note(say("whyBackUp"), " ", say("backupNote"), " ", say("backupStick"));
  return panel(
    say("backup"),
    why,
    last,
    row(download("json", "downloadJson", awaitDownload), download("csv", "downloadCsv")),
  );
}

export function restorePanel() {
  const { line, attempt, tell } = outcome();
  const picker = el("input", { type: "file", hidden: true, onchange: () => attempt(restore) });
  const choose = button(say("chooseBackup"), () => picker.click());
  const [limit, stage] = [note(), row(choose)];
  const most = () => status && { most: figure(status.most_bytes / 1e6) };
  watch(most, (found) => fill(limit, found && say("restoreNote", found)));
  watch(
    () => restored,
    (word) => word && tell(say(word), "done"),
  );

  const [label, bar] = [el("label", { for: "restoring" }), el("progress", { id: "restoring" })];
  function show(word, share) {
    label.textContent = say(word);
    bar.value = share;
  }
  /** Ask, and meanwhile show how much has been sent, and then how far the board has got. */
  async function slowly(word, route, body) {
    const onprogress = ({ loaded, total }) =>
      loaded < total ? show("sendingBackup", loaded / total) : show(word, 0);
    const poll = () =>
      ask("restore/progress").then(
        ({ share }) => share && show(word, share),
        () => {},
      );
    const timer = setInterval(poll, POLL_GAP);
    fill(stage, label, bar);
    show(word, 0);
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
      return await slowly("readingBackup", order ? `restore?dates=${order}` : "restore", file);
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
    if (file?.size > status?.most_bytes) throw new Error(say("backupTooLarge", most()));
    const report = file && (await read(file));
    if (!report) return;
    const [{ id }, take] = [report, {}];
    const agreed = await dialog(
      say("nothingAddedYet"),
      { [say("confirmRestore")]: () => true },
      summary(report, take),
    );
    if (!agreed) return ask("restore/cancel", { id });
    restored = verdict(await slowly("addingBackup", "restore/confirm", { id, take }));
    update({ history: board.history });
    return say(restored);
  }
  return panel(say("restoreTitle"), limit, picker, stage, line);
}

/** "Restored" is said only of a file of which all is now on the board. */
function verdict(report) {
  if (report.cut_short) return "backupOnlyPart";
  if (report.damaged) return "backupNotAll";
  if (!report.is_backup) return "tableAdded";
  return report.differences.every(({ taken }) => taken) ? "backupRestored" : "backupOwnKept";
}

function summary(report, take) {
  const counted = Object.keys(COUNTS).filter((name) => report[name] || name === "added");
  const count = (name) =>
    el(
      ".row.apart",
      { class: name === "damaged" && "failed" },
      el("dt", say(COUNTS[name])),
      el("dd", figure(report[name])),
    );
  const lost = new Set([report.cut_short && say("backupCutShort"), ...report.left_out.map(leftOut)]);
  // Settings are taken or left together, as one may need another.
  const settings = (taken) =>
    report.differences.filter((one) => one.kind === "setting" && one.taken === taken);
  const others = report.differences.filter((one) => one.kind !== "setting").map((one) => [one]);
  return [
    el("dl.backup-counts", counted.map(count)),
    list("ul.failed", [...lost].filter(Boolean)),
    report.players.length > 0 && el("p", say("backupPlayers", { names: report.players.join(", ") })),
    report.resumed && el("p", say("backupResumes")),
    report.left_unfinished && el("p", say("backupKeepsOwn")),
    [...others, settings(true), settings(false)].map((group) => group.length > 0 && choice(group, take)),
  ];
}

function leftOut({ kind, game, id, reason }) {
  if (kind === "row") return say("backupWrongRow", { number: game, reason });
  if (kind === "game")
    return game && `${say("backupDamagedGame", { number: game })} ${id?.slice(0, 8) ?? ""}`;
  return say(
    { tally: "backupDamagedTally", settings: "backupDamagedSettings", rest: "backupCutShort" }[kind],
  );
}

/** Shows both sides of a group of differences, and notes in `take` whose is chosen. */
function choice(group, take) {
  const [{ key, kind, taken, words }] = group;
  const title = kind === "setting" ? say("backupSettings") : words[0];
  function side(fromFile) {
    const line = (one) =>
      el("b", kind === "setting" && `${one.words[0]}: `, el("bdi", one.words[fromFile ? 2 : 1]));
    return [fromFile, el("span", say(fromFile ? "backupTakeFiles" : "backupKeepBoards"), group.map(line))];
  }
  const choose = (fromFile) => group.forEach((one) => (take[one.key] = fromFile));
  return [el("h3", title), radios(`take-${key}`, title, [false, true].map(side), taken, choose)];
}
