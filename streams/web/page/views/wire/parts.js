// What the wire, the review of a photo and the trial all show.

import { address } from "../../api.js";
import { button, count, el, tag, when } from "../../dom.js";
import { statusTag } from "../../evidence.js";

export const placeOf = ({ story_id, photo }) => ({ story_id, photo });
// A picture keeps its key when its story is sent again, whatever its place then.
export const keyOf = ({ story_id, picture, photo }) => JSON.stringify([story_id, picture ?? photo]);
export const inStory = (evidence) => evidence.filter(({ part }) => ["headline", "body"].includes(part)).map(({ sentence }) => sentence);
export const savedCaption = (photo) => (photo.is_outdated ? null : photo.final);
export const keyed = (text, key, onclick, spec) => button([text, el("kbd", {}, key)], onclick, spec);

export function confidence(chance) {
  const title = "The chance that the final caption is close to this one";
  const meter = el("meter", { value: chance, low: 0.25, high: 0.25, optimum: 1, ariaLabel: "Confidence" });
  return el("span.confidence", { title }, meter, `${Math.round(100 * chance)}%`);
}

export function picture(photo, loading = "lazy") {
  if (!photo.details?.pixels) return el("span.picture.missing", {}, "No picture");
  const src = address("photos/preview", { ...placeOf(photo), v: photo.details.pixels });
  return el("img.picture", { loading, src, alt: photo.final_alt_text ?? photo.suggestion?.alt_text ?? "" });
}

export function reviewTag(photo) {
  if (photo.reviewed) return tag("Reviewed", "good");
  return photo.final && (photo.is_outdated ? tag("Changed since the save", "hot") : tag("Sent again", "info"));
}

export function keywordsOf(photo, { tags, wrong_tags }) {
  const all = [...tags, ...(photo.details?.tags ?? []), ...(photo.annotation?.keywords ?? []).map(({ word }) => word)];
  const taken = new Set(wrong_tags.map((word) => word.toLowerCase()));
  return all.filter((word) => !taken.has(word.toLowerCase()) && taken.add(word.toLowerCase()));
}

export function summary(photo, hasDraft) {
  const { suggestion, status } = photo;
  const isUsable = status === "usable";
  const caption = savedCaption(photo) ?? suggestion.caption ?? "Nothing true can be said from this story.";
  const meta = [
    statusTag(status),
    isUsable && (reviewTag(photo) || confidence(suggestion.confidence)),
    isUsable && hasDraft && tag("Draft", "warn"),
    suggestion.warnings.length > 0 && tag(count(suggestion.warnings.length, "warning"), "warn"),
    when(suggestion.time),
    isUsable && el("span.keywords", {}, keywordsOf(photo, photo).slice(0, 4).join(", ")),
  ];
  const headline = el("span.headline", {}, photo.headline || photo.story_id);
  return [picture(photo), el("span.words", {}, headline, isUsable && el("span.caption", {}, caption), el("span.meta", {}, meta))];
}
