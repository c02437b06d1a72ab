// Parts that the screen's lists share. A pane is drawn again and again, and keeps the reader's place.

import { address } from "../../api.js";
import { button, el, fill } from "../../dom.js";

const nameOf = (node) => node.dataset.key ?? node.textContent;
const controls = (node) => [...node.querySelectorAll("button, a, summary")];

export function redraw(node, ...children) {
  const focused = node.contains(document.activeElement) && nameOf(document.activeElement);
  const opened = [...node.querySelectorAll("details[open]")].map(nameOf);
  const next = el("div", {}, ...children);
  for (const details of next.querySelectorAll("details")) details.open = opened.includes(nameOf(details));
  if (next.innerHTML === node.drawn) return; // a live update must not take a selection or a click away
  node.drawn = next.innerHTML;
  fill(node, [...next.childNodes]);
  if (focused) controls(node).find((one) => nameOf(one) === focused)?.focus({ preventScroll: true });
}

export function entry(key, children, open, isChosen = false) {
  const made = Object.assign(button(children, open, ".entry"), { ariaCurrent: isChosen ? "true" : null });
  made.dataset.key = key;
  return made;
}

// One Tab stop, however long: the arrow keys, Home and End move within it.
export function entries(ariaLabel, rows) {
  const stopAt = (stop) => rows.forEach((row) => (row.tabIndex = row === stop ? 0 : -1));
  const list = el("div.entries", { role: "group", ariaLabel }, rows);
  list.addEventListener("focusin", ({ target }) => stopAt(target));
  list.onkeydown = (event) => {
    const at = rows.indexOf(event.target);
    const next = rows[{ ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: rows.length - 1 }[event.key]];
    if (!next) return;
    event.preventDefault();
    next.focus();
  };
  stopAt(rows.find((row) => row.ariaCurrent) ?? rows[0]);
  return rows.length > 0 && list;
}

// Returns a maker of lists that begin short, and stay as long as the reader has made them.
export function growing(showAgain) {
  const lengths = new Map();
  return (label, items, row, atFirst) => {
    const length = lengths.get(label) ?? atFirst;
    const more = () => {
      lengths.set(label, length + 40);
      showAgain();
    };
    const rest = items.length > length && Object.assign(entry(`more ${label}`, `Show more (${items.length - length})`, more), { className: "entry more" });
    return entries(label, [...items.slice(0, length).map(row), rest].filter(Boolean));
  };
}

export const heading = (text, ...rest) => el("h3.label", {}, text, rest);
export const csvLink = (text, route, parameters) => el("a.csv", { href: address(route, { ...parameters, format: "csv" }), download: "" }, text);
