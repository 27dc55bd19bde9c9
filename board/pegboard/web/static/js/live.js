// The line to the board, and calling again when it drops.

import { Polled } from "./polled.js";
import { update } from "./state.js";

const HEARTBEAT = 11_000; // the board speaks at least every ten seconds
const PATIENCE = 5_000;
const LONGEST_WAIT = 3_000;

let socket = null;
let [tapsSent, tapsTaken] = [0, 0];
let heardAt = 0;
let wait = 0;
let timer;
let polling = false;

/** The keys of one tap. Taps share a socket, so they arrive in order. False if the board is out of reach. */
export function press(...keys) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(keys.join(" "));
  tapsSent += 1;
  return true;
}

/** Whether the page has yet to show what a tap of its own led to. */
export const pressing = () => tapsSent > tapsTaken;

export function connect() {
  hangUp();
  socket = polling ? new Polled() : new WebSocket(`${location.origin.replace("http", "ws")}/page/live`);
  socket.onmessage = (message) => take(JSON.parse(message.data));
  socket.onclose = lost;
  timer = setTimeout(lost, PATIENCE);
}

function take(message) {
  clearTimeout(timer);
  timer = setTimeout(lost, 2 * HEARTBEAT);
  heardAt = Date.now();
  wait = 0;
  tapsTaken = message.taps;
  update({ ...message.update, line: "open" });
  socket.send("seen");
}

function hangUp() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
  tapsSent = tapsTaken = 0;
}

function lost() {
  hangUp();
  update({ line: "lost" });
  wait = Math.min(LONGEST_WAIT, wait + 500);
  timer = setTimeout(callAgain, wait);
}

// A socket cannot say why it was refused, so ask in a way that can.
async function callAgain() {
  const answer = await fetch("/api/state", { signal: AbortSignal.timeout?.(PATIENCE) }).catch(() => null);
  if (answer?.ok && !heardAt && location.protocol === "https:") polling = true;
  if (answer?.status === 403) location.reload();
  else if (answer?.ok) connect();
  else if (!socket) lost();
}

// A phone that wakes has often lost its socket without being told.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && Date.now() - heardAt > HEARTBEAT) connect();
});
