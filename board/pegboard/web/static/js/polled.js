// Stands in for the socket. An iPhone may load a page whose certificate it warned of, and still refuse its socket.

import { ask } from "./ask.js";
import { board } from "./state.js";

const GAP = 500; // milliseconds

export class Polled {
  readyState = WebSocket.OPEN;
  #turn = Promise.resolve();
  #timer;

  constructor() {
    this.send(null);
  }

  send(key) {
    clearTimeout(this.#timer);
    if (key === "seen") this.#timer = setTimeout(() => this.send(null), GAP);
    else this.#turn = this.#turn.then(() => this.#ask(key)).catch(() => this.onclose?.());
  }

  close() {
    clearTimeout(this.#timer);
  }

  async #ask(key) {
    const { parts } = await ask("live", { key });
    const tell = (message) => this.onmessage?.({ data: JSON.stringify(message) });
    const isNews = ([name, part]) => JSON.stringify(part) !== JSON.stringify(board[name]);
    if (key) tell({ pressed: true });
    tell({ update: Object.fromEntries(Object.entries(parts).filter(isNews)) });
  }
}
