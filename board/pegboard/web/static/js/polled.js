// Stands in for the socket. An iPhone may load a page whose certificate it warned of, and still refuse its socket.

import { ask } from "./ask.js";
import { board } from "./state.js";

const GAP = 500; // milliseconds

export class Polled {
  readyState = WebSocket.OPEN;
  #turn = Promise.resolve();
  #timer;
  #taps = 0;

  constructor() {
    this.send("");
  }

  send(keys) {
    clearTimeout(this.#timer);
    if (keys === "seen") this.#timer = setTimeout(() => this.send(""), GAP);
    else this.#turn = this.#turn.then(() => this.#ask(keys)).catch(() => this.onclose?.());
  }

  close() {
    clearTimeout(this.#timer);
  }

  async #ask(keys) {
    const { parts } = await ask("live", { keys });
    const isNews = ([name, part]) => JSON.stringify(part) !== JSON.stringify(board[name]);
    const update = Object.fromEntries(Object.entries(parts).filter(isNews));
    if (keys) this.#taps += 1;
    this.onmessage?.({ data: JSON.stringify({ update, taps: this.#taps }) });
  }
}
