// What happened in a thread, to a name or between two names: stories in order, with their statements.

import { get, on } from "./api.js";
import { button, count, el, failure, fill, paced, state } from "./dom.js";
import { openStory, threadLink } from "./evidence.js";
import { statementLine } from "./statements.js";

const MOST = 200; // the route gives no more
const AT_FIRST = 30;
const STATEMENTS = 2;
const dayOf = (time) => new Date(time).toLocaleDateString([], { weekday: "short", day: "numeric", month: "short", year: "numeric", timeZone: "UTC" });
const hourOf = (time) => new Date(time).toLocaleTimeString([], { timeStyle: "short", timeZone: "UTC" });

// The oldest comes first, so a new story is added below whatever is being read.
export function timeline(parameters, signal) {
  const [head, list] = [el("div.timeline-head", {}, el("p.state", {}, "Loading…")), el("ol.moments")];
  let rows = new Map();
  let earlier = new Set();
  let isLoaded = false;

  async function load() {
    try {
      const moments = await get("timeline", parameters);
      if (!isLoaded) earlier = new Set(moments.slice(0, -AT_FIRST).map(({ story_id }) => story_id));
      isLoaded = true;
      if (!signal?.aborted) show(moments);
    } catch (error) {
      if (!isLoaded) fill(head, failure(error, load));
    }
  }

  function show(moments) {
    const shown = moments.filter(({ story_id }) => !earlier.has(story_id));
    const before = rows;
    rows = new Map();
    shown.forEach((moment, at) => {
      const opensDay = !at || dayOf(shown[at - 1].time) !== dayOf(moment.time);
      const key = JSON.stringify([moment, opensDay]);
      rows.set(key, before.get(key) ?? row(moment, opensDay, !parameters.thread_id));
    });
    for (const [key, node] of before) if (!rows.has(key)) node.remove();
    [...rows.values()].forEach((node, at) => list.children[at] === node || list.insertBefore(node, list.children[at] ?? null));
    const hidden = moments.length - shown.length;
    const showAll = () => {
      earlier.clear();
      show(moments);
    };
    fill(
      head,
      !moments.length && state("No story to show", "None that is kept is about this."),
      hidden > 0 && button(`Show ${count(hidden, "earlier story", "earlier stories")}`, showAll),
      !hidden && moments.length >= MOST && el("p.meta", {}, `These are the latest ${MOST} stories.`),
    );
  }

  on(["threads", "stories"], signal, paced(load, 2000));
  load();
  return el("div.timeline", {}, head, list);
}

function row({ time, story_id, headline, thread_id, statements }, opensDay, hasThreadLink) {
  const said = distinct(statements, headline);
  return el(
    "li",
    {},
    opensDay && el("h4.label", {}, `${dayOf(time)} · UTC`),
    el(
      "div.moment",
      {},
      el("time", { dateTime: time }, hourOf(time)),
      el(
        "div",
        {},
        button(headline || story_id, () => openStory(story_id, (said.length ? said : statements).map(({ sentence }) => sentence)), ".headline"),
        said.map((one) => statementLine(one, headline)),
        hasThreadLink && thread_id && threadLink(thread_id),
      ),
    ),
  );
}

// One line for each act and each phrase. Who holds which post is background, and a vague act
// that stands in the headline tells no more than that does.
function distinct(statements, headline) {
  const isNews = ({ action, phrase }) => action !== "works_for" && !(action === "other" && headline.toLowerCase().includes(phrase.toLowerCase()));
  const byPhrase = (one) => `${one.sentence}\n${one.phrase}`;
  const byAct = (one) => [one.actor, one.action, one.target, one.stage].join("\n").toLowerCase();
  const unique = (all, key) => [...new Map(all.map((one) => [key(one), one])).values()];
  return unique(unique(statements.filter(isNews), byPhrase), byAct).slice(0, STATEMENTS);
}
