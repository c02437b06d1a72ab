// Pictures from other stories, for a story that came with none.

import { address, get } from "./api.js";
import { button, el, when } from "./dom.js";

export async function archivePhotos(story, openStory) {
  if (story.status !== "usable" || story.photos.some(({ pixels }) => pixels)) return null;
  const found = await get("photos/archive", { story_id: story.story_id }).catch(() => []);
  const figure = ({ story_id, photo, details, suggestion, final, is_outdated, final_alt_text }) =>
    el(
      "figure",
      {},
      el("img", { src: address("photos/preview", { story_id, photo, v: details.pixels }), alt: final_alt_text ?? suggestion.alt_text ?? "" }),
      el("figcaption.meta", {}, el("span", {}, (is_outdated ? null : final) ?? details.caption ?? suggestion.caption), when(suggestion.time), button("Its story", () => openStory(story_id), ".link")),
    );
  const heading = el("h3.label", {}, "From the archive: pictures that came with other stories");
  return found.length > 0 && el("section.archive", {}, heading, el("div", {}, found.map(figure)));
}
