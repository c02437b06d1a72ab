// A relation's strength over time, and the whole network's daily measures.

import { day, el } from "../../dom.js";
import { strengthOf } from "./wording.js";

const shortDay = new Intl.DateTimeFormat([], { day: "numeric", month: "short", timeZone: "UTC" }).format;
const percent = d3.format(".0%");
const MEASURES = [
  ["edges", "Relations", d3.format(","), "How many relations stood"],
  ["turnover", "Turnover", percent, "The share of relations that began or ended that day"],
  ["topic_drift", "Topic drift", d3.format(".2f"), "How far the last week’s words are from those before, from 0 to 1"],
  ["connectivity", "Connectivity", d3.format(".1f"), "Relations for each name that has any"],
];

// Each point holds until the next.
export function historyChart({ history, day: last }) {
  const [width, height, left, bottom, edge] = [340, 120, 34, 22, 14];
  const points = history.map((point) => ({ ...point, date: new Date(point.day) }));
  const end = d3.utcDay.offset(new Date(last), 1);
  const steps = [...points, { ...points.at(-1), date: end }];
  const x = d3.scaleUtc([d3.utcDay.offset(points[0].date, -1), end], [left, width - edge]);
  const y = d3.scaleLinear([0, d3.max(points, (point) => point.strength) || 1], [height - bottom, 8]).nice();
  const area = d3.area((point) => x(point.date), y(0), (point) => y(point.strength)).curve(d3.curveStepAfter);
  const svg = d3.create("svg").attr("class", "chart").attr("viewBox", [0, 0, width, height]).attr("role", "img");
  svg.attr("aria-label", `Strength from ${day(points[0].day)} to ${day(last)}, ending at ${strengthOf(points.at(-1).strength)}`);
  const days = x.ticks(4).filter((date) => !date.getUTCHours() && date < end);
  svg.append("g").attr("transform", `translate(0,${y(0)})`).call(d3.axisBottom(x).tickValues(days).tickFormat(shortDay));
  svg.append("g").attr("transform", `translate(${left},0)`).call(d3.axisLeft(y).ticks(3).tickSize(left + edge - width));
  svg.append("path").attr("class", "area").attr("d", area(steps));
  svg.append("path").attr("class", "line").attr("d", area.lineY1()(steps));
  const dots = svg.append("g").selectAll("circle").data(points).join("circle");
  dots.attr("cx", (point) => x(point.date)).attr("cy", (point) => y(point.strength)).attr("r", 3);
  dots.append("title").text((point) => `${day(point.day)}: ${point.strength ? `${strengthOf(point.strength)}, ${point.label}` : "ended"}`);
  return svg.node();
}

export function measureCharts({ measures, drift }, openDay) {
  if (!measures.length) return el("p.meta", {}, "Turnover and drift are measured when the first day closes.");
  const [first, last] = [measures[0], measures.at(-1)];
  const figure = ([field, name, format, title]) => {
    const shifts = drift.filter(({ change }) => change.startsWith(`${field} `));
    const shift = shifts.at(-1);
    // It compares a week with the days before, so its zero until then is no measure.
    const isEarly = field === "topic_drift" && measures.every((one) => !one[field]);
    const remark = shift ? el("p.shift", {}, `Shifted ${shift.change.endsWith("rising") ? "up" : "down"} on ${shortDay(new Date(shift.day))}`) : el("p", {}, isEarly && "Needs over a week");
    const caption = el("figcaption", { title }, name, " ", el("strong", {}, isEarly ? "–" : format(last[field])));
    return el("figure", {}, caption, bars(measures, field, name, format, shifts, openDay), remark);
  };
  const span = [...new Set([first, last])].map((one) => shortDay(new Date(one.day))).join(" to ");
  return [el("h3.label", {}, `The whole network at each day’s close, ${span}`), MEASURES.map(figure)];
}

function bars(measures, field, name, format, shifts, openDay) {
  const height = 32;
  const slot = ({ day: date }) => d3.utcDay.count(new Date(measures[0].day), new Date(date));
  const y = d3.scaleLinear([0, d3.max(measures, (one) => one[field]) || 1], [0, height]);
  const svg = d3.create("svg").attr("class", "bars").attr("viewBox", [0, 0, slot(measures.at(-1)) + 1, height]).attr("preserveAspectRatio", "none");
  svg.attr("role", "img").attr("aria-label", `${name}, day by day: ${measures.slice(-7).map((one) => format(one[field])).join(", ")}`);
  const days = svg.selectAll("g").data(measures).join("g").attr("transform", (one) => `translate(${slot(one)})`).on("click", (_, one) => openDay(one.day));
  days.classed("shifted", (one) => shifts.some((shift) => shift.day === one.day));
  days.append("title").text((one) => `${day(one.day)}: ${format(one[field])}`);
  days.append("rect").attr("class", "slot").attr("width", 1).attr("height", height);
  days.append("rect").attr("x", 0.1).attr("width", 0.8).attr("y", (one) => height - y(one[field])).attr("height", (one) => y(one[field]));
  return svg.node();
}
