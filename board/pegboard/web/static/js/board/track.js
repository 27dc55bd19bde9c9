// The track as it is built. Its pegs are the frame's LEDs and nothing else: it knows no score.

import { decode } from "../ask.js";
import { fill, named, svg } from "../dom.js";
import { GROUP, course } from "../game/course.js";
import { skunkName } from "../game/scores.js";
import { board, follow, viewSignal, watch } from "../state.js";
import { say, sayAs } from "../words.js";

const UPRIGHT = matchMedia("(max-width: 640px), (max-height: 480px)"); // as in table.css
// `edge` is how far in from the side the numbers stand.
const LYING = { width: 1050, height: 232, streets: 2, spare: 1.85, edge: 10 };
const STANDING = { width: 760, height: 146, streets: 2, spare: 2.6, edge: 5, upright: true };
const EYE = 0.55; // seen brightness is about this power of the drive

/**
 * For each lane, each LED's light: null if it is dark, or its hue at full strength and how bright it looks.
 * The eye adapts to the brightest light in view, so a dimmed track still glows, and a back peg still looks dim.
 */
export function lights(frame) {
  const lanes = frame.map(decode);
  const peak = Math.max(...lanes.map((levels) => Math.max(...levels)));
  const overall = 0.7 + 0.3 * (peak / 255) ** 0.25;
  function light(channels) {
    const drive = Math.max(...channels);
    if (!drive) return null;
    const colour = `rgb(${channels.map((level) => Math.round((255 * level) / drive))})`;
    return { colour, strength: overall * (drive / peak) ** EYE };
  }
  const leds = (levels) =>
    Array.from({ length: levels.length / 3 }, (_, led) => [...levels.subarray(3 * led, 3 * led + 3)]);
  return lanes.map((levels) => leds(levels).map(light));
}

export function track() {
  const element = svg("svg.track", named(say("The track, with each player's pegs"), "img"));
  const pegs = svg("g");
  // Each lane's chain of LEDs ends with its lamp, just after the last hole.
  const [lanes, last] = [board.frame.length, board.setup.lamp - 1];
  let plan;

  function light() {
    const lit = (leds, lane) => leds.map((led, hole) => led && hole <= last && peg(plan, lane, hole, led));
    fill(pegs, lights(board.frame).map(lit));
  }
  function carve() {
    const box = UPRIGHT.matches ? STANDING : LYING;
    plan = { ...box, ...course(box, lanes, last), lanes, last };
    // Upright, the two axes change places.
    const shapes = svg("g", { transform: box.upright && "matrix(0 1 1 0 0 0)" }, carving(plan), pegs);
    element.setAttribute("viewBox", `0 0 ${box.upright ? [box.height, box.width] : [box.width, box.height]}`);
    fill(element, lettering(plan), shapes);
    light();
  }
  watch(() => [board.table.finish, board.table.skunk_lines], carve);
  UPRIGHT.addEventListener("change", carve, { signal: viewSignal });
  follow("frame", light);
  return element;
}

const upTo = (count, draw) => Array.from({ length: count }, (_, index) => draw(index));
const skunksOn = (last) =>
  [...board.table.skunk_lines].sort((a, b) => b - a).map((hole) => hole < last && hole);

/** The lanes, the holes in their fives, and the lines that this game's rules ask for. */
function carving({ at, path, across, row, step, lanes, last }) {
  function pocket(first, end = first) {
    const [[x1, y1], [x2, y2]] = [at(0, first), at(lanes - 1, end)];
    const [x, y] = [Math.min(x1, x2) - step * 0.6, Math.min(y1, y2) - row * 0.55];
    const [width, height] = [Math.abs(x1 - x2) + step * 1.2, Math.abs(y1 - y2) + row * 1.1];
    return svg("rect", { x, y, width, height, rx: step * 0.4 });
  }
  const hole = ([cx, cy]) => svg("circle.hole", { cx, cy, r: step * 0.27 });
  const { finish } = board.table;
  return [
    upTo(lanes, (lane) =>
      svg("path.lane", { d: path(lane, last), "--colour": `#${board.setup.colours[lane]}` }),
    ),
    [0, last].map((end) => pocket(end)),
    upTo(last / GROUP, (group) => pocket(group * GROUP + 1, (group + 1) * GROUP)),
    upTo(lanes, (lane) => upTo(last + 1, (number) => hole(at(lane, number)))),
    skunksOn(last).map((after) => after && svg("path.skunk", { d: across(after) })),
    finish && svg("path.finish", { d: across(finish - 1) }),
  ];
}

function lettering({ at, row, width, height, edge, upright, last }) {
  function label(selector, text, [x, y], turn = 0) {
    return svg(selector, { transform: `translate(${upright ? [y, x] : [x, y]}) rotate(${turn})` }, text);
  }
  function number(hole) {
    const [x, y] = at(0, hole);
    return label(hole % 10 ? "text" : "text.ten", hole, [x, y < height / 2 ? edge : height - edge]);
  }
  const atEnd = (hole, word) => label("text.word", word, [row * 0.6, at(1, hole)[1]], upright ? 0 : -90);
  // Between the streets, and clear of the bend.
  const between = (hole, word) =>
    label("text.word", word, [Math.min(at(0, hole)[0], 0.87 * width), height / 2], upright ? 90 : 0);
  const { finish } = board.table;
  return [
    upTo(last / GROUP, (group) => number((group + 1) * GROUP)),
    skunksOn(last).map((hole, index) => hole && between(hole, skunkName(index + 1))),
    atEnd(0, sayAs("on the track", "Start")),
    finish && (finish === last ? atEnd : between)(finish, sayAs("on the track", "Finish")),
  ];
}

/** White-hot in the middle, with a halo of its own colour. */
function peg({ at, step }, lane, hole, { colour, strength }) {
  const [[cx, cy], id] = [at(lane, hole), `led-${lane}-${hole}`];
  const stop = (offset, shade, opacity) =>
    svg("stop", { offset, "stop-color": shade, "stop-opacity": opacity });
  const core = [
    stop(0.08, strength > 0.6 ? "#fff" : colour, 0.3 + strength),
    stop(0.28, colour, 0.2 + strength),
  ];
  const glow = svg("radialGradient", { id }, core, stop(0.36, colour, strength / 2), stop(1, colour, 0));
  const disc = svg("circle", { cx, cy, r: step * (0.7 + 1.1 * strength), fill: `url(#${id})` });
  return svg("g.peg", { "data-lane": lane + 1, "data-hole": hole }, glow, disc);
}
