// Asking the board for something, and showing how it went.

import { el } from "./dom.js";
import { board, follow } from "./state.js";
import { say } from "./words.js";

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
export const decode = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

/**
 * GET, or POST if there is a body: a file, or else JSON. Not with `fetch`, which cannot tell how much is sent.
 * Throws an Error with a line to show, the `status`, and any other fields of the refusal.
 */
export async function ask(route, body, { timeout = 0, onprogress = null } = {}) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "json", timeout });
  const isFile = body instanceof Blob;
  request.open(body ? "POST" : "GET", `/page/${route}`);
  if (body) request.setRequestHeader("Content-Type", `application/${isFile ? "octet-stream" : "json"}`);
  request.upload.onprogress = onprogress;
  request.send(isFile ? body : JSON.stringify(body));
  await new Promise((resolve) => (request.onloadend = resolve));
  const { status, response } = request;
  if (status === 200) return response;
  throw Object.assign(
    new Error(response?.error ?? (board.setup && say("The board did not answer. Try again in a moment."))),
    response,
    { status },
  );
}

/** A line that runs jobs, and says what went wrong, or any text that the job gives for what was done. */
export function outcome() {
  const line = el("p.outcome", { role: "status" });
  function tell(text, kind = "") {
    line.className = `outcome ${kind}`;
    if (line.textContent !== text) line.textContent = text;
  }
  async function attempt(job) {
    tell("");
    try {
      const done = await job();
      tell(typeof done === "string" ? done : "", "done");
    } catch (error) {
      tell(error.message, "failed");
    }
  }
  return { line, attempt, tell };
}

/** Call `read` now and whenever past games may have changed, and `draw` with the newest answer. */
export function keepRead(read, draw, { line, attempt } = outcome()) {
  let newest;
  async function again() {
    const mine = (newest = read());
    const found = await mine;
    if (mine === newest) draw(found);
  }
  follow("history", () => attempt(again));
  return line;
}
