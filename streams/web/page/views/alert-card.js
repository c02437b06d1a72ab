// One alert as a line of news, with what supports it and what an editor can do about it.

import { link } from "../address.js";
import { get, request } from "../api.js";
import { attempt, button, count, el, fill, tag, when } from "../dom.js";
import { openStory, originalLink, quotes } from "../evidence.js";
import { statementLine } from "../statements.js";
import { watch } from "./watchlist.js";

export const SEVERITIES = { high: ["High", "hot"], medium: ["Medium", "warn"], low: ["Low", "plain"] };
const KINDS = {
  first_report: "First report", new_stage: "New stage", watch: "Watchlist",
  new_relation: "New relation", new_event: "New event", surge: "Surge", type_change: "New reason",
};
const STATUSES = { resolved: ["Resolved"], retracted: ["Retracted", "bad"] };
const letters = (text) => text.toLowerCase().replace(/<[^<>]*>|[^\p{L}\p{N}]/gu, "");

export function alertCard(alert) {
  const { headline, entities, status, kind, label } = alert;
  const statement = status === "retracted" ? null : alert.statement;
  const told = [headline, statement?.actor, statement?.target, statement?.phrase].join("\n");
  const others = headline ? entities.filter((name) => !told.includes(name)) : entities.slice(2);
  const about = [!told.includes(label.replace(/ \([a-z ]+\)$/, "")) && label, others.length > 0 && (headline ? "" : "with ") + others.join(", ")].filter(Boolean).join(" · ");
  return el(
    `article.card.alert.${status}.${alert.severity}`,
    {},
    el("p.meta", {}, STATUSES[status] && tag(...STATUSES[status]), tag(...SEVERITIES[alert.severity]), el("span", {}, KINDS[kind] ?? kind), when(alert.fired ?? alert.time), headline && el("span", {}, about)),
    el("h3", {}, headline || entities.slice(0, 2).join(" – ")),
    !headline && el("p.about", {}, about),
    statement && statementLine(statement, headline),
    status === "retracted" ? withdrawn(alert) : support(alert, statement),
    actions(alert),
  );
}

// An alert of two names may have other sentences, which still stand.
function withdrawn({ from_stream, evidence, retraction, time }) {
  const others = from_stream === "alerts" ? evidence : [];
  if (!retraction) return quotes(others);
  const { story_id, cause } = retraction;
  const story = button(`Story ${story_id}`, () => openStory(story_id), ".link");
  get("stories", { story_id }).then(([found]) => found?.headline && fill(story, `“${found.headline}”`), console.warn);
  return [el("p.warning", {}, story, ` was ${cause}, `, when(time), "."), others.length > 0 && quotes(others)];
}

// A flash has only its headline, which is not said twice.
function support({ evidence, headline, url }, statement) {
  const all = [...new Map([statement, ...evidence].filter(Boolean).map((one) => [`${one.story_id} ${one.sentence}`, one])).values()];
  const [first, ...more] = all.filter(({ sentence }) => letters(sentence) !== letters(headline));
  const isOwn = first && first.story_id === all[0].story_id;
  const read = all.length > 0 && !isOwn && button("Read the story", () => openStory(all[0].story_id, [all[0].sentence]), ".link");
  if (!all.length) return quotes([]);
  const [shown, rest] = isOwn ? [quotes([first]), more] : [[el("p.meta", {}, read)], [first, ...more].filter(Boolean)];
  shown[0].append(" ", originalLink(url) || "");
  return [shown, rest.length > 0 && el("details", {}, el("summary", {}, count(rest.length, "more sentence")), quotes(rest))];
}

const SEEING_MS = 500;
let pressed = { target: null, at: -Infinity };
const moved = () => (pressed.at = performance.now());

function isSeen(target) {
  if (performance.now() - pressed.at < SEEING_MS && target !== pressed.target) return false;
  pressed = { target, at: performance.now() };
  return true;
}

function actions({ from_stream, alert_id, repeats, acknowledged, is_useful, entities, status, thread_id }) {
  // Each stream learns from the verdicts on its own records.
  const paths = [[from_stream, alert_id], ...repeats.map((id) => ["alerts", id])].map(([stream, id]) => `v1/${stream}/${encodeURIComponent(id)}`);
  const post = (change, options) => attempt(() => Promise.all(paths.map((path) => request(`${path}/${change}`, { method: "POST", ...options }))));
  // The second half of a double press lands on whichever card has moved into this one's place.
  const acknowledge = (event) => event.detail < 2 && isSeen(event.target) && post(`acknowledge?undo=${acknowledged}`).then(moved);
  const verdict = (text, choice) => {
    const options = { headers: { "Content-Type": "application/json" }, body: JSON.stringify({ is_useful: choice }) };
    const onclick = () => post("verdict", options);
    return el("button", { type: "button", ariaPressed: String(is_useful === choice), onclick }, text);
  };
  const pair = entities.length > 1 && entities.slice(0, 2);
  return el(
    "div.actions",
    {},
    button(acknowledged ? "Undo acknowledgement" : "Acknowledge", acknowledge, acknowledged ? "" : ".primary"),
    pair ? button("Watch the pair", () => watch({ pair })) : button("Watch the name", () => watch({ entity: entities[0] })),
    pair && from_stream === "alerts" && el("a.button", { href: link("network", { pair }) }, "History"),
    thread_id && status !== "retracted" && el("a.button", { href: link("threads", { thread: thread_id }) }, "Thread"),
    el("span.verdict", { role: "group", ariaLabel: "Verdict" }, verdict("Useful", true), verdict("Not useful", false)),
  );
}
