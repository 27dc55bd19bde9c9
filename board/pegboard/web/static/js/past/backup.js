// Taking a backup off the board, and when that was last done.

import { ask, keepRead } from "../ask.js";
import { el, fill, note, panel, row } from "../dom.js";
import { board } from "../state.js";
import { figure, say, when } from "../words.js";

export function backupPanel() {
  const last = el("div", { role: "status" });
  function show(found) {
    const taken = found.taken && say("Last backup: {when}", { when: when(found.at) });
    const since = say("Games not backed up: {count}", { count: figure(found.games_since) });
    fill(
      last,
      taken || say("No backup has been taken off this board."),
      found.games_since > 0 && el("p.doubt", since),
    );
  }
  keepRead(() => ask("backup"), show);
  const file = (format, label) =>
    el("a.button", { href: `/page/export?format=${format}`, download: "" }, label);
  const files = row(file("json", say("Download the backup")), file("csv", say("Download a spreadsheet")));
  const why = [
    !board.setup.virtual &&
      say("The board's memory card will not last for ever. Keep a backup somewhere else."),
    say("The backup holds everything, and can be imported on any board."),
    say("A built board also keeps one by itself, on any USB stick that is plugged in."),
  ];
  return panel(say("Keep a copy"), note(why.filter(Boolean).join(" ")), last, files);
}
