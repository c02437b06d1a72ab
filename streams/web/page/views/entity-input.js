// A field that suggests the names which the network knows. A datalist would hide those that do not
// hold the typed letters, as United States does not hold "U.S.".

import { get } from "../api.js";
import { el, fill, paced } from "../dom.js";

const SHOWN = 8;
let made = 0;

export function entityInput(label, onchoose = () => {}) {
  const options = el("span.suggestions", { id: `entities-${made++}`, role: "listbox", ariaLabel: "Suggestions", hidden: true });
  const input = el("input", { type: "search", placeholder: label, ariaLabel: label, role: "combobox", autocomplete: "off", maxLength: 200 });
  let [names, active, isWanted] = [[], -1, false];

  function show(found, at = -1) {
    [names, active] = [found, at];
    const option = (name, index) => el("span", { id: `${options.id}-${index}`, role: "option", ariaSelected: index === active, onclick: () => choose(name) }, name);
    fill(options, names.map(option)).hidden = !names.length;
    input.ariaExpanded = names.length > 0;
    input.setAttribute("aria-activedescendant", active < 0 ? "" : `${options.id}-${active}`);
  }

  function close() {
    isWanted = false;
    show([]);
  }

  function choose(name) {
    input.value = name;
    close();
    onchoose(name);
  }

  const suggest = paced(async () => {
    const q = input.value.trim();
    const found = q ? await get("entities", { q }) : [];
    if (isWanted && q === input.value.trim()) show(found.slice(0, SHOWN));
  }, 150);

  input.oninput = () => {
    isWanted = true;
    show(names);
    suggest();
  };
  input.onblur = close;
  input.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && names.length) show(names, Math.min(Math.max(active + step, -1), names.length - 1));
    else if (event.key === "Enter" && active >= 0) choose(names[active]);
    else if (event.key === "Escape" && names.length) close();
    else return void (event.key === "Enter" && close());
    event.preventDefault();
  };
  options.onmousedown = (event) => event.preventDefault(); // or the field would close the list before the click
  input.setAttribute("aria-controls", options.id);
  close();
  return { input, node: el("span.entity", {}, input, options) };
}
