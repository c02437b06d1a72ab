// The briefing for a span of time, with its downloads.

import { link, onRestore, remember } from "../address.js";
import { address, get, on } from "../api.js";
import { button, count, el, failure, fill, paced, state } from "../dom.js";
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
      if (mine === turn) fill(body, failure(error, load));
    }
  }

  function show(briefing) {
    shown = briefing;
    chooser.answer(briefing);
    fill(body, sheet(briefing, span));
  }

  // What is being read stays still, unless some of it may no longer be shown.
  async function look() {
    if (!shown || signal.aborted) return;
    const mine = turn;
    const latest = await get("brief", span);
    if (mine !== turn || JSON.stringify(latest) === JSON.stringify(shown)) return;
    if (!shown.threads.length || latest.retracted.lines.length > shown.retracted.lines.length) show(latest);
    else newer.hidden = false;
  }

  // A story that is quoted here has come again: it is killed or corrected.
  function recheck({ detail }) {
    if (shown && detail?.story_id && JSON.stringify(shown).includes(`"story_id":${JSON.stringify(detail.story_id)}`)) reload();
  }

  const reload = paced(load, 1000);
  on(["threads", "breaking", "feedback"], signal, paced(look, 10_000));
  on(["stories", "feedback"], signal, recheck);
  onRestore(signal, (restored) => open(spanOf(restored)));
  open(spanOf(query));
  return el("div.briefing", {}, el("div.toolbar", {}, chooser.node, newer, el("span.downloads", {}, downloads.map(([, node]) => node))), body);
}

function sheet(briefing, span) {
  const { title, summary, threads } = briefing;
  const sections = SECTIONS.filter((name) => briefing[name].lines.length).map((name) => section(briefing[name]));
  if (!threads.length && !sections.length) return state("Nothing to tell", summary);
  return [
    el("header", {}, el("h2", {}, title), el("p.meta", {}, summary, el("a.to-thread", { href: link("threads", span) }, "All threads"))),
    el(
      sections.length ? "div.sheet.beside" : "div.sheet",
      {},
      el("section", { ariaLabel: "Top threads" }, el("h3.label", {}, "Top threads"), el("ol.rows", {}, threads.map(thread))),
      el("aside", {}, sections),
    ),
  ];
}

function thread(one, place) {
  const { headline, thread_id, severity, photo, lines } = one;
  return el(
    "li.briefed",
    {},
    el("span.rank", {}, String(place + 1)),
    el(
      "div",
      {},
      el("h4", {}, storyLink(headline, "", one.title)),
      el("p.meta", {}, severityTag(severity), labelTag(headline), citation(headline), thread_id ? threadLink(thread_id, sizeOf(one)) : sizeOf(one)),
      figure(photo),
      lines.map((line) => storyLine(line)),
    ),
  );
}

const section = ({ title, lines, more }) =>
  el("section.card", { ariaLabel: title }, el("h3.label", {}, title), lines.map((line) => storyLine(line)), more > 0 && el("p.meta", {}, `And ${count(more, "more", "more")}.`));
