// The day that the screen shows: the latest, which follows the wire, or a past one as it closed.

import { button, day, el } from "../../dom.js";

const DAY_MS = 86_400_000;
const numberOf = (date) => Date.parse(date) / DAY_MS;

export function dayPicker(openDay) {
  const slider = el("input", { type: "range", ariaLabel: "Day", disabled: true });
  const date = el("output");
  const step = (text, ariaLabel, days) =>
    Object.assign(button(text, () => moveTo(slider.valueAsNumber + days)), { ariaLabel, title: ariaLabel, disabled: true });
  const [earlier, later] = [step("‹", "The day before", -1), step("›", "The day after", 1)];
  let isSliding = false;

  function tell(isLatest) {
    slider.ariaValueText = date.value = day(slider.value * DAY_MS) + (isLatest ? " (latest)" : "");
    date.className = isLatest ? "" : "past";
  }

  function moveTo(number, inPlace = false) {
    slider.value = number;
    const isLatest = slider.value === slider.max;
    tell(isLatest);
    openDay(isLatest ? null : new Date(slider.value * DAY_MS).toISOString().slice(0, 10), inPlace);
  }

  // One drag is one step for Back.
  slider.oninput = () => {
    moveTo(slider.value, isSliding);
    isSliding = true;
  };
  slider.onchange = () => (isSliding = false);

  function show({ first_day, last_day, day: shown }) {
    for (const control of [slider, earlier, later]) control.disabled = !first_day;
    if (!first_day) return;
    Object.assign(slider, { min: numberOf(first_day), max: numberOf(last_day), value: numberOf(shown) });
    tell(shown === last_day);
  }

  return { node: el("div.time", {}, earlier, slider, later, date), show };
}
