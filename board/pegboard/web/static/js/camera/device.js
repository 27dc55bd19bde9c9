// This device's camera as the board's. It goes on looking whichever tab of the page shows, and after
// a sleep, a reload or a pulled lead it takes up again by itself.

import { ask, pause } from "../ask.js";
import { keepAwake } from "../awake.js";
import { el } from "../dom.js";
import { board, keep, kept } from "../state.js";
import { say } from "../words.js";

const LONGEST_SIDE = 1280;
const FRAME_GAP = 200; // milliseconds
const TRY_AGAIN_AFTER = 1000;
const FRAME_PATIENCE = 6000;
const TAKEN_OVER = 409;

/** Whether the page is open on the machine that runs the board. */
export const local = ["127.0.0.1", "localhost"].includes(location.hostname);
/** Anywhere else, a browser gives its camera only to HTTPS. */
export const mayFilm = local || location.protocol === "https:";
export const handheld = matchMedia("(pointer: coarse)").matches;

/** The `setUp` and `device` in use, or null. */
export let wanted = JSON.parse(kept("camera", "sessionStorage"));
/** Why it stopped, if another page has taken over. */
export let takenOver = "";

const video = Object.assign(el("video"), { muted: true, playsInline: true });
let filming = null;
let awake = null;
let turn = Promise.resolve();

export const lastSetUp = () => kept("set-up") ?? (handheld && !local ? "phone" : "lid");

/** Without a `device`, it takes the one last chosen for this set-up, or else the likeliest. */
export const start = (setUp, device) => inTurn(() => switchOn(setUp, device));
export const stop = () => inTurn(switchOff);

const inTurn = (job) => (turn = turn.then(job, job));

async function switchOn(setUp, device) {
  // A phone opens only one of its cameras at a time.
  await switchOff();
  const usual = () => open({ facingMode: setUp === "phone" ? "environment" : "user" });
  const chosen = device ?? kept(`camera/${setUp}`);
  try {
    await (chosen ? open({ deviceId: { exact: chosen } }).catch(device ? null : usual) : usual());
    if (board.camera.own) await ask("camera/use", { camera: "off" });
  } catch {
    release();
    throw new Error(
      say("The browser gives no camera. Allow this page to use it, and close other programs that do."),
    );
  }
  keep("set-up", setUp);
  if (device) keep(`camera/${setUp}`, device);
  want({ setUp, device: track().getSettings().deviceId, page: String(Math.random()) });
  filming = film(wanted, true);
}

async function switchOff() {
  if (!wanted) return;
  const { page } = wanted;
  want(null);
  // A frame that is still on its way would start the board looking again.
  await filming;
  await ask("camera/stop", { page }).catch(() => {});
}

function want(next, why = "") {
  [wanted, takenOver] = [next, why];
  keep("camera", JSON.stringify(next), "sessionStorage");
}

const track = () => video.srcObject?.getVideoTracks()[0];

async function open(which) {
  const size = { width: { ideal: LONGEST_SIDE }, height: { ideal: 720 } };
  video.srcObject = await navigator.mediaDevices.getUserMedia({ video: { ...size, ...which } });
  video.play().catch(release);
  awake = new AbortController();
  keepAwake(awake.signal);
}

function release() {
  track()?.stop();
  video.srcObject = null;
  awake?.abort();
}

/** A video's frame or a picture, as a JPEG with no side over `longest`. */
export function shrunk(source, longest, canvas = el("canvas")) {
  const [width, height] = [source.videoWidth ?? source.width, source.videoHeight ?? source.height];
  const share = Math.min(1, longest / Math.max(width, height));
  Object.assign(canvas, { width: Math.ceil(share * width), height: Math.ceil(share * height) });
  const pen = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
  pen.drawImage(source, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.85));
}

async function film(mine, first) {
  const { page, device } = mine;
  const canvas = el("canvas");
  while (wanted === mine) {
    let next = pause(FRAME_GAP);
    // A phone that is put away shows its last picture for ever. A laptop goes on seeing behind other windows.
    const asleep = handheld && document.hidden;
    try {
      if (track() && (asleep || track().readyState === "ended")) {
        release();
        await ask("camera/stop", { page, lost: true });
      } else if (!track()) {
        // Only the same one: another camera might be looking at a face.
        if (!asleep) await open({ deviceId: { exact: device } });
      } else if (video.videoWidth && !track().muted) {
        const frame = await shrunk(video, LONGEST_SIDE, canvas);
        await ask(`camera/frame?page=${page}&first=${first}`, frame, { timeout: FRAME_PATIENCE });
        first = false;
      }
    } catch (error) {
      // The page already says when the board is out of reach, and the board when the camera is.
      if (error.status === TAKEN_OVER && wanted === mine) want(null, error.message);
      else next = pause(TRY_AGAIN_AFTER);
    }
    await next;
  }
  release();
}

if (wanted) filming = film(wanted, false);
