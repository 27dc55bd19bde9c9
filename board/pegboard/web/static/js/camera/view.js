// The camera's own view: three set-ups to choose from, the steps to each, and then aiming.

import { ask, outcome } from "../ask.js";
import { el, fill, link, list, named, panel, row, svg } from "../dom.js";
import { button } from "../forms.js";
import { board, follow } from "../state.js";
import { say } from "../words.js";
import { aimingView } from "./aiming.js";
import { drawing, ownChoice, setUps } from "./choice.js";
import { handheld, local, mayFilm, start, stop } from "./device.js";

/** `step` is what follows "#camera/": "aim", or the set-up that a paired device is on its way to. */
export function cameraView(step) {
  if (step === "aim" || board.camera.fixed) return aimingView();
  if (!Object.hasOwn(setUps(), step) || local) return choosing();
  return el(".view", mayFilm ? starting(step) : warning(step));
}

const back = () => link("#board", say("Back to the game"));
const stepPanel = (title, picture, ...rest) => panel(title, el(".grid", picture, el(".stack", rest)));

/** A button for a job, and what came of it. */
function action(label, job, id) {
  const { line, attempt } = outcome();
  return [button(label, () => attempt(job), { class: "strong", id }), line];
}

function choosing() {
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
    const invites = local && setUp === "phone";
    const here = setUp === "phone" && handheld ? say("Use this phone") : say("Use this camera");
    const label = invites ? say("Use a phone") : local ? say("Use the webcam") : here;
    return panel(
      title,
      drawing(setUp),
      row(action(label, invites ? invite : use, `use-${setUp}`)),
      el("p", help),
    );
  }
  const why = say("With a camera the board reads the cards, so you key only your points.");
  const lead = el(".row.apart", el("p", why), back());
  return fill(element, lead, ownChoice(), el(".grid.set-ups", Object.entries(setUps()).map(card)));
}

/** Only ever at a click, since it is what opens the board to the network. */
async function invitation() {
  const { address, code } = await ask("camera/invite", {});
  await stop();
  const squares = code.flatMap((line, y) => line.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  const about = { viewBox: [0, 0, code.length, code.length], ...named(address, "img") };
  const picture = svg("svg.code", about, svg("path", { d: squares.join("") }));
  return stepPanel(
    say("Scan this with the phone"),
    picture,
    el("p", say("The phone must be on this computer's Wi-Fi. Only a phone that scans this code is let in.")),
    el("p", say("Its browser will show a warning. The page first says how to get past it.")),
    el("p", say("To shut phones out again, press MENU, choose Board, then Forget all phones.")),
    row(back()),
  );
}

function warning(setUp) {
  const goOn = async () => location.assign(`${(await ask("camera/secure", {})).address}#camera/${setUp}`);
  const presses = list("ul.lines", [
    say("In Chrome or Firefox: press Advanced, then Proceed or Accept."),
    say("On an iPhone: press Show Details, then “visit this website”."),
    say("Then allow the camera."),
  ]);
  const why = say(
    "It will say that the connection is not private, because it does not know this board. The pictures go only to the board, and none is kept.",
  );
  const actions = row(action(say("Go on to the warning"), goOn), back());
  return stepPanel(say("Your browser will warn you"), drawing("warning"), el("p", why), presses, actions);
}

/** The drawing shows while the browser asks for the camera, and stays if it is refused. */
function starting(setUp) {
  const begin = () => start(setUp).then(() => location.replace("#camera/aim"));
  const [control, line] = action(say("Use this camera"), begin);
  const { title, help } = setUps()[setUp];
  control.click();
  return stepPanel(title, drawing(setUp), el("p", help), row(control, back(), line));
}
