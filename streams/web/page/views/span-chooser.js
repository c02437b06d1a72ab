// The span of time that a screen shows. The address holds it as `since` and `until`.

import { choice, el } from "../dom.js";

const LENGTHS = [["6h", "Last 6 hours"], ["24h", "Last 24 hours"], ["3d", "Last 3 days"], ["7d", "Last 7 days"], ["30d", "Last 30 days"]];
const USUAL = "24h";

export const spanOf = (query) => ({ since: query.get("since") || null, until: query.get("until") || null });

// Lengths count back from the latest story. Days are whole days in UTC, as in a briefing's title.
export function spanChooser(onchange) {
  const [from, to] = ["From", "To"].map((ariaLabel) => el("input", { type: "date", ariaLabel, onchange: chooseDays }));
  const days = el("span.days", { hidden: true }, from, "to", to, "UTC");
  const select = choice("Span", [...LENGTHS, ["days", "Chosen days"]], () =>
    select.value === "days" ? chooseDays() : onchange({ since: select.value === USUAL ? null : select.value, until: null }),
  );

  function chooseDays(event) {
    days.hidden = false;
    // While a year is being typed, the field holds a date such as 0002-03-05.
    if (!(from.value >= "1700" && to.value >= "1700")) return;
    if (from.value > to.value) (event?.target === to ? from : to).value = (event?.target ?? from).value;
    onchange({ since: from.value, until: to.value });
  }

  function ask({ since, until }) {
    const isLength = !until && LENGTHS.some(([value]) => value === (since ?? USUAL));
    select.value = isLength ? (since ?? USUAL) : "days";
    days.hidden = isLength;
  }

  // The server says which times a length came to.
  function answer({ since, until }) {
    for (const [field, time] of [[from, since], [to, until]]) {
      if (time && document.activeElement !== field) field.value = new Date(time).toISOString().slice(0, 10);
    }
  }

  return { node: el("span.span-chooser", {}, select, days), ask, answer };
}
