// Where the news comes from and how each source is doing, where alerts go, and what was rejected.

import { on, request } from "../api.js";
import { el, failure, fill, paced, tag, when } from "../dom.js";
import { receiversView } from "./receivers.js";
import { rejectedList } from "./rejected.js";

const KINDS = { feed: "Feed", folder: "Folder", file: "File", http: "HTTP", demo: "Demo" };
const CONDITIONS = { fault: ["Failing", "bad"], quiet: ["Quiet", "warn"], ok: ["Working", "good"], waiting: ["Waiting", "plain"] };
const BATCH_MS = 1000;
const UNITS = [["day", 86_400], ["hour", 3600], ["minute", 60]];

export function sourcesView(signal, query) {
  const list = el("div.sources", {}, el("p.state", {}, "Loading…"));
  let cards = new Map();

  const refresh = paced(async () => {
    if (signal.aborted) return;
    try {
      const response = await request("v1/sources");
      // By the server's clock, which wrote the times.
      show(await response.json(), Date.parse(response.headers.get("Date")) || Date.now());
    } catch (error) {
      cards = new Map();
      fill(list, failure(error, refresh));
    }
  }, 1000);

  // A card whose words are the same stays, and with it the focus and any selection.
  function show(sources, now) {
    const order = Object.keys(CONDITIONS);
    const earlier = cards;
    cards = new Map();
    for (const source of sources.toSorted((a, b) => order.indexOf(a.condition) - order.indexOf(b.condition))) {
      const [old, made] = [earlier.get(source.name), card(source, now)];
      cards.set(source.name, old?.textContent === made.textContent ? old : made);
    }
    const nodes = [...cards.values()];
    const focused = [...earlier].find(([, node]) => node.contains(document.activeElement))?.[0];
    for (const node of [...list.children]) if (!nodes.includes(node)) node.remove();
    nodes.forEach((node, at) => list.children[at] === node || list.insertBefore(node, list.children[at] ?? null));
    if (focused) cards.get(focused)?.querySelector("a")?.focus({ preventScroll: true });
    advice.hidden = sources.length > 1;
    if (!earlier.size && query.get("section") === "receivers") document.getElementById("receivers")?.scrollIntoView();
  }

  const advice = el("p.meta", { hidden: true }, "No feed or folder is followed. Name them when you start the server:", el("code", {}, "wirelens serve FEED_URL FOLDER"));
  on(["pulse", "lost", "rejected", "refused"], signal, refresh);
  refresh();
  const section = (id, title, ...contents) => el("section.stack", { id, ariaLabel: title }, el("h2", {}, title), contents);
  return el("div.two", {}, el("div.stack", {}, section("sources", "Sources", list, advice), section("receivers", "Receivers", receiversView(signal))), rejectedList(signal));
}

function card(source, now) {
  const { kind, name, condition, fault, success, story, rejection, unfinished } = source;
  const fact = (term, ...value) => el("div", {}, el("dt", {}, term), el("dd", {}, value));
  const isRejecting = rejection && !(story && Date.parse(story.time) > Date.parse(rejection.time) - BATCH_MS);
  const dated = ({ time }) => ago(time, now);
  return el(
    `article.card.source.is-${condition}`,
    { ariaLabel: name },
    el("header", {}, el("h3", {}, name), el("span.tags", {}, tag(KINDS[kind]), isRejecting && tag("Last input rejected", "warn"), tag(...CONDITIONS[condition]))),
    fault && el("p.warning.fault", {}, `${sentence(fault.reason)} Failing since `, when(fault.time), "."),
    condition === "quiet" && el("p.warning", {}, "It has given no story for far longer than is usual for it at this time."),
    el(
      "dl",
      {},
      fact("Last success", success ? ago(success, now) : "Never"),
      fact("Last story", story ? [dated(story), source.headline && storyLink(story, source.headline)] : "None yet"),
      condition === "ok" && source.quiet_from && fact("Next story", el("span", {}, "Overdue after ", when(source.quiet_from))),
      rejection && fact(kind === "http" ? "Last refused" : "Last rejected", dated(rejection), el("span", {}, rejection.reason)),
      unfinished.length > 0 && fact("Not whole yet", unfinished.join(", ")),
    ),
  );
}

const storyLink = ({ desk, story_id }, headline) => el("a", { href: `#stories?${new URLSearchParams({ story: story_id, desk })}` }, headline);
const sentence = (text) => text[0].toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");

function ago(time, now) {
  const seconds = (now - Date.parse(time)) / 1000;
  const [unit, size] = UNITS.find(([name, length]) => seconds >= length * (name === "minute" ? 1 : 2)) ?? [];
  const shown = when(time);
  shown.title = shown.textContent;
  return fill(shown, unit ? new Intl.RelativeTimeFormat("en").format(-Math.floor(seconds / size), unit) : "Just now");
}
