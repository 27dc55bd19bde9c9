// Building elements. Text only ever goes in as text, so a player's name can never be markup.

/** Lists are flattened, and what is null, false or empty is left out. */
const shown = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(namespace, selector, children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS(namespace, tag || "div");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value);
  }
  element.classList.add(...classes);
  element.append(...shown(children));
  return element;
}

/** Such as `el("a.button", { href }, "Back")`. With no tag it is a div, and the attributes may be left out. */
export const el = (selector, ...children) => build(document.body.namespaceURI, selector, children);
export const svg = (selector, ...children) => build("http://www.w3.org/2000/svg", selector, children);

/** Replace an element's children. The focus, and what was unfolded, pass to the new child with the same id. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  const unfolded = element.querySelectorAll("details[id][open]");
  element.replaceChildren(...shown(children));
  for (const details of unfolded) successor(details)?.setAttribute("open", "");
  if (focused) focus(successor(focused) ?? element);
  return element;
}

export const successor = (old) => (old.isConnected ? old : document.getElementById(old.id));
export const focus = (element) => element?.focus({ preventScroll: true });

/** Call `draw` with the element's width and height, whenever it shows at a new size. */
export function onResize(element, draw) {
  const resized = ([{ contentRect: box }]) => box.width && draw(box.width, box.height);
  new ResizeObserver(resized).observe(element);
  return element;
}

/** The attributes that tell a screen reader what a thing is. */
export const named = (label, role = "group") => ({ role, "aria-label": label });

export const row = (...children) => el(".row", children);
export const note = (...text) => el("p.note", text);
export const unseen = (text) => el("span.unseen", text);
export const link = (href, text, kind = "button") => el("a", { href, class: kind }, text);
export const heading = (title, aside) => el("h2", title, aside && [" ", el("small", aside)]);

/** `title` is the heading's text, or that and an aside. */
export const panel = (title, ...children) => el("section.panel", heading(...[title].flat()), children);

export function folded(id, summary, ...children) {
  return el("details", { id }, el("summary", { id: `${id}-summary` }, summary), el(".stack", children));
}

export function list(selector, items, draw = (item) => item) {
  const lines = items.map((item, index) => el("li", draw(item, index)));
  return el(selector, lines);
}

/** A table whose rows each start with their own heading. Cells and headings that are false are left out. */
export function table(caption, headings, rows) {
  const head = (text) => text !== false && (text ? el("th", { scope: "col" }, text) : el("td"));
  const cell = (text, column) =>
    text !== false && (column ? el("td", text) : el("th", { scope: "row" }, text));
  const lines = rows.map((cells) => el("tr", cells.map(cell)));
  const grid = el("table", el("thead", el("tr", headings.map(head))), el("tbody", lines));
  return el(".scrolls", { tabindex: 0, ...named(caption) }, grid);
}
