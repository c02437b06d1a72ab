// The briefing for a span of time, with its downloads.

import { link, onRestore, remember } from "../address.js";
import { address, get, on, session } from "../api.js";
import { button, el, failure, fill, paced, state } from "../dom.js";
import { threadLink } from "../evidence.js";
import { citation, figure, labelTag, severityTag, sizeOf, storyLine, storyLink } from "./lines.js";
import { spanChooser, spanOf } from "./span-chooser.js";

const SECTIONS = ["watchlist", "retracted", "relations", "names"];

export function briefView(signal, query) {
  const chooser = spanChooser((chosen) => {
    remember(chosen);
    open(chosen);
  });
  const body = el("div");
  const newer = button("Newer stories: update", () => load(), ".primary");
  const downloads = [["md", "Markdown"], ["html", "HTML"]].map(([format, text]) => [format, el("a.button", { download: "", ariaLabel: `Download as ${text}` }, `↓ ${text}`)]);
  let span, shown;
  let turn = 0;

  function open(chosen) {
    [span, shown] = [chosen, null];
    chooser.ask(span);
    for (const [format, node] of downloads) node.href = address("brief", { ...span, format });
    fill(body, el("p.state", {}, "Loading…"));
    load();
  }

  async function load() {
    const mine = ++turn;
    newer.hidden = true;
    try {
      const briefing = await get("brief", span);
      if (mine === turn) show(briefing);
    } catch (error) {
      if (mine !== turn) return;
      shown = null;
      fill(body, failure(error, load));
    }
  }

  function show(briefing) {
    if (JSON.stringify(briefing) === JSON.stringify(shown)) return;
    shown = briefing;
    chooser.answer(briefing);
    fill(body, sheet(briefing, span));
  }

  // What is being read stays still, unless it quotes a story that is killed, corrected or recaptioned.
  function hear({ type, detail }) {
    if (!shown || (type !== "reset" && detail.desk !== session.desk)) return;
    const isQuoted = type === "reset" || JSON.stringify(shown).includes(`"story_id":${JSON.stringify(detail.story_id)}`);
    const isNew = type === "threads" && detail.status === "usable";
    if (!shown.threads.length || (isQuoted && !isNew)) reload();
    else if (isNew && !isQuoted && (!span.until || new Date(detail.time) <= new Date(shown.until))) newer.hidden = false;
  }

  const reload = paced(() => signal.aborted || load(), 1000);
  on(["stories", "threads", "feedback"], signal, hear);
  onRestore(signal, (restored) => open(spanOf(restored)));
  open(spanOf(query));
  return el("div.briefing", {}, el("div.toolbar", {}, chooser.node, newer, el("span.downloads", {}, downloads.map(([, node]) => node))), body);
}

function sheet(briefing, span) {
  const { title, summary, threads } = briefing;
  const sections = SECTIONS.filter((name) => briefing[name].lines.length).map((name) => section(briefing[name], name === "relations" && link("network", span)));
  if (!threads.length && !sections.length) return state("Nothing to tell", summary);
  return [
    el("header", {}, el("h2", {}, title), el("p.meta", {}, summary, el("a.to-thread", { href: link("threads", span) }, "All threads"))),
    el(
      sections.length ? "div.sheet.beside" : "div.sheet",
      {},
      el("section", { ariaLabel: "Top threads" }, el("h3.label", {}, "Top threads"), el("ol.rows", {}, threads.map((one, place) => thread(one, place, span)))),
      el("aside", {}, sections),
    ),
  ];
}

function thread(one, place, span) {
  const { headline, thread_id, severity, photo, lines } = one;
  return el(
    "li.briefed",
    {},
    el("span.rank", {}, String(place + 1)),
    el(
      "div",
      {},
      el("h4", {}, storyLink(headline, "", one.title)),
      el("p.meta", {}, severityTag(severity), labelTag(headline), citation(headline), thread_id ? threadLink(thread_id, sizeOf(one), span) : sizeOf(one)),
      figure(photo),
      lines.map((line) => storyLine(line)),
    ),
  );
}

function section({ title, lines, more }, href) {
  const rest = more > 0 && el("p.meta", {}, el(href ? "a.to-thread" : "span", href ? { href } : {}, `And ${more.toLocaleString()} more`));
  return el("section.card", { ariaLabel: title }, el("h3.label", {}, title), lines.map((line) => storyLine(line)), rest);
}
