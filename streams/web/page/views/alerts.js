// Both streams of alerts, by severity or by time, beside the watchlist.

import { onRestore, remember } from "../address.js";
import { on } from "../api.js";
import { choice, el, fill, paced, state } from "../dom.js";
import { liveList } from "../live-list.js";
import { alertCard, SEVERITIES } from "./alert-card.js";
import { watchlist } from "./watchlist.js";

const SHOWN = [["open", "Not acknowledged"], ["all", "All alerts"], ["acknowledged", "Acknowledged"]];
const ACKNOWLEDGED = { open: false, all: null, acknowledged: true };
const ORDERS = [["severity", "By severity"], ["time", "Newest first"]];
const IN_A_GROUP = 8; // so that a backlog of one severity does not bury the next

export function alertsView(signal, query) {
  const find = paced(() => signal.aborted || change("in place"), 250);
  const search = el("input", { type: "search", placeholder: "Search headlines and names", ariaLabel: "Search", oninput: find });
  const shown = choice("Show", SHOWN, () => change());
  const order = choice("Order", ORDERS, () => change());
  const [body, quiet] = [el("div"), el("div")];
  let groups = [];

  function group(severity) {
    const source = () => ["notices", { q: search.value, acknowledged: ACKNOWLEDGED[shown.value], severity }];
    const list = liveList({ source, key: (alert) => alert.alert_id, row: alertCard, size: severity && IN_A_GROUP, changed });
    const title = severity && `${SEVERITIES[severity][0]} severity`;
    return { list, node: el("section.group", { ariaLabel: title ?? "Newest first" }, title && el("h2.label", {}, title), list.node) };
  }

  function emptiness() {
    if (search.value) return ["No alert matches", "Try other words."];
    if (shown.value === "acknowledged") return ["None is acknowledged", "Alerts that wait for you are under Not acknowledged."];
    return ["All quiet", "An alert appears here on the first report of something that matters, or when two names become linked."];
  }

  function changed() {
    for (const { list, node } of groups) node.hidden = list.isEmpty();
    fill(quiet, groups.every(({ node }) => node.hidden) && state(...emptiness()));
  }

  function arrange() {
    const severities = order.value === "severity" ? Object.keys(SEVERITIES) : [undefined];
    if (groups.length === severities.length) return Promise.all(groups.map(({ list }) => list.restart()));
    groups = severities.map(group);
    fill(body, groups.map(({ node }) => node), fill(quiet));
  }

  function change(inPlace) {
    localStorage.setItem("order", order.value);
    remember({ q: search.value, show: shown.value === "open" ? null : shown.value, order: order.value }, inPlace);
    return arrange();
  }

  function restore(asked) {
    search.value = asked.get("q") ?? "";
    shown.value = Object.hasOwn(ACKNOWLEDGED, asked.get("show")) ? asked.get("show") : "open";
    order.value = (asked.get("order") ?? localStorage.getItem("order")) === "time" ? "time" : "severity";
    remember({ order: order.value }, "in place", "alerts");
    arrange();
  }

  restore(query);
  onRestore(signal, restore);
  on(["alerts", "breaking", "acknowledged", "verdicts", "stories"], signal, () => groups.forEach(({ list }) => list.refresh()));
  return el("div.two", {}, el("section", { ariaLabel: "Alerts" }, el("div.toolbar", {}, search, shown, order), body), watchlist(signal));
}
