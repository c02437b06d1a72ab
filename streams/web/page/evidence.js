// A story's text with the sentences that were used marked in it, and links that open a story.

import { link } from "./address.js";
import { get, on, session } from "./api.js";
import { archivePhotos } from "./archive.js";
import { button, el, failure, fill, state, tag, when } from "./dom.js";
import { statementLine } from "./statements.js";

const STATUSES = { canceled: "Killed", withheld: "Withheld", removed: "Removed" };
const escaped = (word) => word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

export const statusTag = (status) => STATUSES[status] && tag(`${STATUSES[status]}: do not use`, "bad");

export const originalLink = (href) =>
  /^https?:\/\//i.test(href ?? "") && el("a.original", { href, target: "_blank", rel: "noopener noreferrer" }, "Original");

export const threadLink = (thread, text = "Its thread", span = {}) => el("a.to-thread", { href: link("threads", { ...span, thread }) }, text);

// A sentence is quoted on one line, but may be wrapped in its story.
export function marked(text, sentences) {
  const patterns = sentences.filter((s) => s.trim()).map((s) => s.trim().split(/\s+/).map(escaped).join("\\s+"));
  if (!patterns.length) return [text];
  return text.split(new RegExp(`(${patterns.join("|")})`)).map((part, at) => (at % 2 ? el("mark", {}, part) : part));
}

export function storyText(story, sentences) {
  const paragraphs = story.body.split(/\n\s*\n/.test(story.body) ? /\n\s*\n/ : /(?<=[.!?:"”])\n(?![a-z])/);
  return el(
    "article.story",
    {},
    statusTag(story.status),
    story.headline && el("h3", {}, marked(story.headline, sentences)),
    el(
      "p.meta",
      {},
      story.time && when(story.time, "long"), // with its zone, as the line that led here may be in UTC
      story.source && el("span", {}, story.source),
      originalLink(story.url),
    ),
    paragraphs.map((paragraph) => el("p", {}, marked(paragraph, sentences))),
  );
}

export async function loadStory(into, storyId, sentences, isCurrent = false) {
  fill(into, el("p.state", {}, "Loading the story…"));
  try {
    const [story] = await get("stories", { story_id: storyId });
    if (!story) return void fill(into, state("The story is not here", "It is older than the server keeps, or is held back."));
    const text = storyText(story, sentences);
    const isGone = !isCurrent && sentences.length > 0 && story.versions.length > 1 && !text.querySelector("mark");
    fill(into, isGone && el("p.warning", {}, "The story has changed since it was quoted."), text);
    return story;
  } catch (error) {
    fill(into, failure(error, () => loadStory(into, storyId, sentences, isCurrent)));
  }
}

let following = new AbortController();

// It is shown anew when it is killed or corrected meanwhile.
// `isCurrent` says that the sentences are of its latest version, even if they are spelled otherwise.
export async function openStory(storyId, sentences = [], isCurrent = false) {
  const dialog = document.getElementById("story");
  const body = el("div");
  fill(dialog, button("Close", () => dialog.close(), ".close"), body).showModal();
  following.abort();
  following = new AbortController();
  let shown;
  on(["stories"], following.signal, async ({ detail }) => {
    const isOther = detail?.story_id && (detail.story_id !== storyId || detail.desk !== session.desk);
    if (!dialog.open || isOther) return;
    const [now] = await get("stories", { story_id: storyId }).catch(() => [shown]);
    if (dialog.open && body.isConnected && JSON.stringify(now) !== JSON.stringify(shown)) openStory(storyId, sentences);
  });
  const story = (shown = await loadStory(body, storyId, sentences, isCurrent));
  body.querySelector("mark")?.scrollIntoView({ block: "center" });
  if (!story) return;
  body.querySelector(".meta").append((await threadOf(story, dialog)) || "");
  body.append((await statementsOf(story)) || "");
  body.append((await archivePhotos(story, openStory)) || "");
}

// The link may lead to the very view that lies under the dialog.
async function threadOf({ story_id, status }, dialog) {
  const [record] = status === "usable" ? await get("threads", { story_id, status }).catch(() => []) : [];
  return record && Object.assign(threadLink(record.thread_id), { onclick: () => dialog.close() });
}

async function statementsOf({ story_id }) {
  const found = (await get("statements", { story_id }).catch(() => [])).reverse();
  const all = ["usable", "retracted"].flatMap((status) => found.filter((one) => one.status === status));
  return all.length > 0 && el("section.stated", {}, el("h3.label", {}, "Who did what"), all.map((one) => statementLine(one)));
}

export function quotes(evidence) {
  if (!evidence.length) return el("p.meta", {}, "No sentence can be shown: its story was killed or corrected.");
  const quote = ({ story_id, sentence }) =>
    el("blockquote", {}, sentence, " ", button("Read the story", () => openStory(story_id, [sentence]), ".link"));
  return evidence.map(quote);
}
