// The parts that the Briefing and Threads screens share: a story's line, a photo, a thread's size.

import { link } from "../address.js";
import { address } from "../api.js";
import { count, el, tag } from "../dom.js";
import { openStory } from "../evidence.js";
import { SEVERITIES } from "./alert-card.js";

const CREDITS = { editor: ["Editor's caption", "good"], wire: ["The wire's caption"], suggestion: ["Suggested caption, not checked", "warn"] };
const TONES = { planned: "info", claimed: "warn", denied: "void", called_off: "void" };

// Spans are in UTC, so by the reader's clock a story of the chosen day could bear another's date.
const dayOf = (time) => new Date(time).toLocaleDateString([], { day: "numeric", month: "short", timeZone: "UTC" });
export const momentOf = (time) => `${dayOf(time)}, ${new Date(time).toLocaleTimeString([], { timeStyle: "short", timeZone: "UTC" })} UTC`;
export const stampOf = (time) => el("time", { dateTime: time }, `${new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short", timeZone: "UTC" })} UTC`);
export const severityTag = (severity) => severity && tag(`${SEVERITIES[severity][0]} alert`, SEVERITIES[severity][1]);
export const labelTag = ({ label, statement }) => label && tag(label, TONES[statement.stage]);

export function sizeOf({ added, stories, sources }) {
  const size = stories > added ? `${count(added, "new story", "new stories")}, ${stories.toLocaleString()} in all` : count(added, "story", "stories");
  return sources > 1 ? `${size} · ${count(sources, "source")}` : size;
}

// A true link, so that it can be copied or opened in a tab; a plain click keeps the reader's place.
export function storyLink({ story_id, statement, text }, spec, ...children) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    openStory(story_id, [statement?.sentence ?? text].filter(Boolean), "as it is now");
  };
  return el(`a${spec}`, { href: link("stories", { story: story_id }), onclick }, children);
}

export const citation = (line) => storyLink(line, ".citation", el("time", { dateTime: line.time }, momentOf(line.time)));

export function storyLine(line, ...tags) {
  const { about, note, text } = line;
  const head = [tags, labelTag(line)].flat().filter(Boolean).flatMap((one) => [one, " "]);
  return el("p.line", {}, about && el("span.names", {}, el("strong", {}, about), " ", note), head, text, " ", citation(line));
}

export function figure(photo) {
  if (!photo) return null;
  const { story_id, caption, by, alt_text } = photo;
  const image = el("img", { src: address("brief/photo", { story_id }), alt: alt_text ?? "" });
  return el("figure.illustration", {}, image, el("figcaption", {}, caption && [tag(...CREDITS[by]), " ", caption, " "], citation(photo)));
}
