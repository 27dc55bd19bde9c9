// The scoring view's track: as long as the game, and as large as its box. Each lane fills up to its peg.

import { el, fill, named, onResize, svg } from "../dom.js";
import { course } from "../game/course.js";
import { board, follow, whenChanged } from "../state.js";
import { say } from "../words.js";

export function streets() {
  const [beds, gone, holes, pegs] = [svg("g.bed"), svg("g.gone"), svg("g"), svg("g")];
  const element = el(
    ".streets",
    svg("svg", named(say("The track, with each player's pegs"), "img"), beds, gone, holes, pegs),
  );
  const each = (part) =>
    board.table.sides.map(({ colour }, lane) => part(lane, { "--colour": `#${colour}` }));
  let box;

  const carve = whenChanged(([, lanes, goal, skunks]) => {
    const { at, path, across, row, step } = course(box, lanes, goal);
    const bed = (lane) => svg("path", { d: path(lane, goal), "stroke-width": row * 0.8 });
    const dots = (lane) => Array.from({ length: goal + 1 }, (_, hole) => `M${at(lane, hole)}h0`).join("");
    const drilled = (lane) =>
      svg("path.holes", { d: dots(lane), "stroke-width": Math.min(step, row) * 0.36 });
    const lines = skunks.map((hole) => svg("path.skunk", { d: across(hole) }));
    fill(beds, each(bed));
    fill(holes, each(drilled), lines, svg("path.finish", { d: across(goal - 1) }));
  });

  function draw() {
    const { goal, sides, skunk_lines: skunks, state } = board.table;
    element.hidden = !goal;
    if (!goal || !box) return;
    carve([box, sides.length, goal, skunks]);
    const { at, path, row } = course(box, sides.length, goal);
    const fronts = state.scores.map((score) => Math.min(goal, score));
    const filled = (lane, colour) =>
      svg("path", { d: path(lane, fronts[lane]), "stroke-width": row * 0.8, ...colour });
    const peg = (selector, [cx, cy], size, colour) => svg(selector, { cx, cy, r: row * size, ...colour });
    const back = (lane, colour) => peg("circle", at(lane, state.back_pegs?.[lane] ?? 0), 0.42, colour);
    const front = (lane, colour) => peg("circle.front", at(lane, fronts[lane]), 0.74, colour);
    fill(gone, each(filled));
    fill(pegs, each(back), each(front));
  }
  follow("table", draw);
  return onResize(element, (width, height) => {
    box = { width, height, streets: element.closest('[data-sides="large"]') ? 4 : 2, spare: 1 };
    draw();
  });
}
