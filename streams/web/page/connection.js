// The masthead's word on whether the page can be trusted, and the banner that says why not.

import { link } from "./address.js";
import { news } from "./api.js";
import { count, el, fill } from "./dom.js";
import { followStream } from "./stream.js";

const BEHIND = 20;
const SOURCES_NAMED = 2;
const byId = (id) => document.getElementById(id);
let pulse;
let isLocked = false;
let deskWarning = "";

function verdict() {
  if (isLocked) return { word: "Signed out", tone: "down" };
  if (pulse === undefined) return { word: "Connecting…", tone: "" };
  if (!pulse) return { word: "Disconnected", tone: "down", why: "The connection is lost, so this page may be out of date. Reconnecting…" };
  const { stalled, waiting, sources } = pulse;
  if (stalled) return { word: "Stalled", tone: "down", why: `New stories are not getting through: ${stalled}.` };
  if (!sources.length) return waiting > BEHIND ? { word: `${count(waiting, "record")} behind`, tone: "troubled" } : { word: "Live", tone: "live" };
  const failing = sources.filter(({ fault }) => fault);
  const named = [...new Set([...failing, ...sources])].slice(0, SOURCES_NAMED).map(({ name, fault }) => `${name}: ${fault ?? "it has been quiet for far longer than usual"}`);
  if (sources.length > SOURCES_NAMED) named.push(`${sources.length - SOURCES_NAMED} more`);
  const word = failing.length ? `${count(failing.length, "source")} failing` : `${count(sources.length, "source")} quiet`;
  return { word, tone: "troubled", why: named.join(" · "), isOfSources: true };
}

// Only what has changed is written, since a screen reader speaks each change.
function show() {
  const { word, tone, why, isOfSources } = verdict();
  if (byId("connection").textContent !== word) byId("connection").textContent = word;
  byId("connection").className = tone;
  const banner = byId("banner");
  const text = [deskWarning, why].filter(Boolean).join(" ");
  const href = isOfSources ? link("sources") : "";
  if (banner.dataset.shown !== text + href) fill(banner, el("span", {}, text), href && el("a", { href }, "See the sources"));
  Object.assign(banner, { hidden: !text }).dataset.shown = text + href;
  banner.classList.toggle("of-sources", Boolean(href) && !deskWarning);
}

export function warnOfDesk(warning) {
  deskWarning = warning;
  show();
}

export function connect() {
  news.addEventListener("locked", () => {
    isLocked = true;
    show();
  });
  followStream((kind, detail) => {
    if (kind === "pulse" || kind === "lost") {
      pulse = detail ?? null;
      show();
    }
    news.dispatchEvent(new CustomEvent(kind, { detail }));
  });
}
