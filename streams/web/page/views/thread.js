// One thread: its title, names, photo, alerts and timeline, and whether it is watched.

import { link } from "../address.js";
import { address, get, on, send } from "../api.js";
import { attempt, button, count, el, failure, fill, notice, paced, state, tag } from "../dom.js";
import { timeline } from "../timeline.js";
import { figure, severityTag, stampOf, storyLine } from "./lines.js";

// Its title is the one that it has in the span. `onMerged` hears the id of the thread that this one has become part of.
export function threadPane(id, span, signal, onMerged) {
  const [head, watching, extras] = [el("header"), el("span.watching"), el("div.extras")];
  const csv = (route, text) => el("a.button", { href: address(route, { thread_id: id, status: "usable", format: "csv" }), download: "" }, `↓ ${text}`);
  const actions = el("div.actions", {}, watching, csv("threads", "Stories as CSV"), csv("statements", "Statements as CSV"));
  const node = el("div", {}, el("p.state", {}, "Loading…"));
  let shown = null;

  async function load() {
    if (signal.aborted) return;
    try {
      const thread = await get("brief/thread", { thread_id: id, ...span });
      if (!signal.aborted) show(thread);
    } catch (error) {
      const isGone = error.status === 404;
      if (isGone) fill(node, state("The thread is not here", "Its stories were killed, or are older than the server keeps."));
      else if (!shown) fill(node, failure(error, load));
      if (isGone) shown = null;
    }
  }

  function show(thread) {
    if (JSON.stringify(thread) === JSON.stringify(shown)) return;
    const { thread_id, title, stories, first, last, names, photo, alerts } = thread;
    if (thread_id !== id) onMerged(thread_id);
    const times = [stampOf(first), last !== first && [" to ", stampOf(last)]];
    const name = (entity) => el("a.tag.plain", { href: link("threads", { name: entity, since: "30d", thread: thread_id }), title: "Its other threads" }, entity);
    fill(head, el("h2", {}, title), el("p.meta", {}, el("span", {}, count(stories, "story", "stories")), el("span", {}, times)), el("p.tags", {}, names.map(name)));
    const raised = alerts.length > 0 && el("section", { ariaLabel: "Alerts" }, el("h3.label", {}, "Alerts"), alerts.map((one) => storyLine(one, severityTag(one.severity))));
    if (JSON.stringify([photo, alerts]) !== JSON.stringify([shown?.photo, shown?.alerts])) fill(extras, figure(photo), raised);
    if (!shown) {
      const moments = el("section", { ariaLabel: "Timeline" }, el("h3.label", {}, "Timeline"), timeline({ thread_id: id }, signal));
      fill(node, head, actions, el("div.thread-body", {}, extras, moments));
    }
    shown = thread;
    loadWatch();
  }

  // A watch keeps the id that the thread had then, which may since have merged into this one.
  async function loadWatch() {
    if (!shown) return;
    const { added, configured } = await get("watches").catch(() => ({ added: [], configured: [] }));
    const own = (watches) => watches.filter(({ thread }) => shown?.ids.includes(thread));
    const watches = own(added);
    const kind = own(configured).length ? "configured" : JSON.stringify(watches);
    if (watching.dataset.kind === kind) return;
    watching.dataset.kind = kind;
    const watch = () => send("watches", { thread: shown.thread_id }).then(() => notice("Watching this thread."));
    const unwatch = () => Promise.all(watches.map((one) => send("watches", one, "DELETE")));
    const toggle = watches.length ? button("Stop watching", () => attempt(unwatch)) : button("Watch this thread", () => attempt(watch), ".primary");
    const hadFocus = watching.contains(document.activeElement);
    fill(watching, kind === "configured" ? tag("Watched in the settings", "info") : toggle);
    if (hadFocus) toggle.focus();
  }

  on(["threads", "stories", "breaking", "alerts", "feedback"], signal, paced(load, 2000));
  on(["watches"], signal, loadWatch);
  load();
  return node;
}
