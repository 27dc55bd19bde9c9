// Words and figures in the board's language.

import { board } from "./state.js";

/** The message must be one string in double quotes, since words.py finds it by reading this code. */
export function say(message, fields = {}) {
  return board.setup.words[message].replace(/\{(\w+)\}/g, (_, field) => fields[field]);
}

/** For English that is translated in more than one way. `context` tells the translator which is meant. */
export const sayAs = (context, message, fields) => say(`${context}|${message}`, fields);

export const figure = (number) => number.toLocaleString(board.setup.language);
export const signed = (number) => (number > 0 ? "+" : "") + figure(number);

export function decimal(number, digits = 1, signDisplay = "auto") {
  const style = { minimumFractionDigits: digits, maximumFractionDigits: digits, signDisplay };
  return number === null ? "–" : number.toLocaleString(board.setup.language, style);
}

/** A chance. One that is not settled never rounds to a certainty. */
export function percent(share, settled = share === 0 || share === 1) {
  const shown = settled ? share : Math.min(0.99, Math.max(0.01, share));
  return shown.toLocaleString(board.setup.language, { style: "percent" });
}

export function when(moment, style = { dateStyle: "medium", timeStyle: "short" }) {
  // The browser's own region, if it has the board's language, says which way round a date goes.
  const { language } = board.setup;
  const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
  return moment ? new Date(moment).toLocaleString(locale, style) : say("Date not known");
}
