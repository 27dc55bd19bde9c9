// The camera's own view: three set-ups to choose from, the steps to each, and then aiming.

import { ask, outcome } from "../ask.js";
import { el, fill, link, list, panel, row, svg } from "../dom.js";
import { button } from "../forms.js";
import { board, follow } from "../state.js";
import { say } from "../words.js";
import { aimingView } from "./aiming.js";
import { SET_UPS, drawing, ownChoice } from "./choice.js";
import { handheld, local, mayFilm, start, stop } from "./device.js";

const QUIET_ZONE = 4; // the white round a QR code, in its squares

/** `step` is what follows "#camera/": "aim", or the set-up that a paired device is on its way to. */
export function cameraView(step) {
  if (step === "aim" || board.camera.fixed) return aimingView();
  if (!Object.hasOwn(SET_UPS, step) || local) return setUps();
  return el(".view", mayFilm ? starting(step) : warning(step));
}

const back = () => link("#board", say("backToGame"));
const paragraphs = (...words) => words.map((word) => el("p", say(word)));
const stepPanel = (title, picture, ...rest) => panel(say(title), el(".grid", picture, el(".stack", rest)));

/** A button for a job, and what came of it. */
function action(word, job, id) {
  const { line, attempt } = outcome();
  return [button(say(word), () => attempt(job), { class: "strong", id }), line];
}

function setUps() {
  const element = el(".view");
  // The phone will be facing the table, so once it is looking it is aimed from here.
  let [invited, before] = [false, null];
  follow("camera", ({ sight }) => {
    if (invited && sight === "looking" && before !== "looking") location.hash = "#camera/aim";
    before = sight;
  });
  async function invite() {
    fill(element, await invitation());
    invited = true;
    scrollTo(0, 0);
  }
  function card([setUp, { title, help }]) {
    async function use() {
      if (mayFilm) await start(setUp);
      location.hash = mayFilm ? "#camera/aim" : `#camera/${setUp}`;
    }
    const word = local ? "webcamOn" : setUp === "phone" && handheld ? "useThisPhone" : "deviceOn";
    const control =
      local && setUp === "phone"
        ? action("usePhone", invite, "use-phone")
        : action(word, use, `use-${setUp}`);
    return panel(say(title), drawing(setUp), row(control), paragraphs(help));
  }
  const lead = el(".row.apart", paragraphs("setUpsHelp"), back());
  return fill(element, lead, ownChoice(), el(".grid.set-ups", Object.entries(SET_UPS).map(card)));
}

/** Only ever at a click, since it is what opens the board to the network. */
async function invitation() {
  const { address, code } = await ask("camera/invite", {});
  await stop();
  const size = code.length + 2 * QUIET_ZONE;
  const squares = code.flatMap((line, y) => line.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  const about = { viewBox: [-QUIET_ZONE, -QUIET_ZONE, size, size], role: "img", "aria-label": address };
  const picture = svg("svg.code", about, svg("path", { d: squares.join("") }));
  return stepPanel("scanTitle", picture, paragraphs("scanHelp", "warningAhead", "scanUndo"), row(back()));
}

function warning(setUp) {
  const goOn = async () => location.assign(`${(await ask("camera/secure", {})).address}#camera/${setUp}`);
  const presses = list("ul.lines", ["warningChrome", "warningSafari", "warningAllow"], (word) => say(word));
  return stepPanel(
    "warningTitle",
    drawing("warning"),
    paragraphs("warningWhy"),
    presses,
    row(action("warningGo", goOn), back()),
  );
}

/** The drawing shows while the browser asks for the camera, and stays if it is refused. */
function starting(setUp) {
  const [control, line] = action("deviceOn", () => start(setUp).then(() => location.replace("#camera/aim")));
  const { title, help } = SET_UPS[setUp];
  control.click();
  return stepPanel(title, drawing(setUp), paragraphs(help), row(control, back(), line));
}
