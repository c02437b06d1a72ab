// Every story that came in, with or without a photo, and every record that was rejected.

import { here, onRestore, remember } from "../address.js";
import { on } from "../api.js";
import { button, count, el, paced, tag, when } from "../dom.js";
import { openStory, statusTag } from "../evidence.js";
import { liveList } from "../live-list.js";
import { rejectedList } from "./rejected.js";

export function storiesView(signal, query) {
  const dialog = document.getElementById("story");
  const find = paced(() => {
    if (signal.aborted) return;
    remember({ q: search.value }, "in place");
    return stories.restart();
  }, 250);
  const search = el("input", { type: "search", placeholder: "Search headlines", ariaLabel: "Search", value: query.get("q") ?? "", oninput: find });
  const stories = liveList({
    source: () => ["stories", { q: search.value }],
    key: (story) => story.story_id,
    row: (story) => button(summary(story), () => open(story.story_id), ".entry"),
    empty: () => (search.value ? ["No headline matches", "Try other words."] : ["No stories yet", "Each appears here as it arrives."]),
  });

  function open(story) {
    remember({ story });
    openStory(story);
  }

  onRestore(signal, (restored) => {
    search.value = restored.get("q") ?? "";
    stories.restart();
    if (restored.get("story")) openStory(restored.get("story"));
    else dialog.close();
  });
  // The event comes late, when a link may have opened the next story.
  dialog.addEventListener("close", () => dialog.open || here().view !== "stories" || remember({ story: null }, "in place"), { signal });
  if (query.get("story")) openStory(query.get("story"));
  on(["stories", "captions"], signal, stories.refresh);
  return el(
    "div.two",
    {},
    el("section", { ariaLabel: "Stories" }, el("div.toolbar", {}, search), stories.node),
    rejectedList(signal),
  );
}

function summary({ headline, story_id, status, versions, time, source, photos }) {
  const notes = [source, photos.length > 0 && count(photos.length, "photo")].filter(Boolean).map((note) => el("span", {}, note));
  const isUpdated = status === "usable" && versions.length > 1;
  return [el("strong", {}, headline || story_id), el("span.meta", {}, statusTag(status), isUpdated && tag("Updated", "warn"), when(time), notes)];
}
