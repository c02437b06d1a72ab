// A photo and a story, captioned at once. Nothing is kept or learned.

import { send } from "../api.js";
import { button, el, failure, fill, state, tag } from "../dom.js";
import { storyText } from "../evidence.js";
import { confidence, inStory } from "./wire/parts.js";

export function tryView() {
  let image = null;
  let turn = 0;
  const file = el("input", { type: "file", accept: "image/*", ariaLabel: "Photo", onchange: () => take(file.files[0]) });
  const preview = el("span");
  const remove = button("Remove the photo", () => (hold(null), file.focus()));
  const drop = el("label.drop", {}, preview, file);
  const headline = el("input", { placeholder: "Headline", ariaLabel: "Headline" });
  const body = el("textarea", { rows: 12, placeholder: "Paste the story", ariaLabel: "Story" });
  const result = el("section.card", { ariaLabel: "Result", ariaLive: "polite" });

  // A result is for one photo and one story, so it goes when either changes.
  function clear() {
    turn++;
    fill(result, state("Try a photo and a story", "This desk's models suggest a caption. They learn nothing from it, and nothing is kept."));
  }

  function hold(data, name) {
    image = data;
    remove.hidden = !image;
    if (!image) file.value = "";
    fill(preview, image ? el("img", { src: image, alt: name }) : "Drop a photo here, or choose one");
    clear();
  }

  function take(chosen) {
    if (!chosen) return;
    const reader = new FileReader();
    reader.onload = () => {
      hold(reader.result, chosen.name);
      if (body.value.trim()) suggest();
    };
    reader.readAsDataURL(chosen);
  }

  async function suggest() {
    const story = { headline: headline.value, body: body.value };
    if (!image && !(story.headline + story.body).trim()) return body.focus();
    fill(result, el("p.state", {}, "Reading…"));
    const mine = ++turn;
    try {
      const { captions, annotations } = await (await send("try", { ...story, photos: [{ image }] })).json();
      if (mine === turn) show(story, captions[0], annotations[0]);
    } catch (error) {
      if (mine === turn) fill(result, failure(error, suggest));
    }
  }

  function show(story, record, annotation) {
    const text = el("div");
    const choices = [record, ...record.alternatives].filter((one) => one.caption);
    const pick = (at) => {
      fill(text, storyText(story, inStory(choices[at]?.evidence ?? [])));
      rows.forEach((row, index) => (row.ariaPressed = index === at));
    };
    const rows = choices.map((one, at) => button([el("span", {}, one.caption), el("span.meta", {}, confidence(one.confidence), one.method)], () => pick(at), ".choice"));
    fill(
      result,
      record.warnings.map((warning) => el("p.warning", {}, warning)),
      el("h3.label", {}, "Suggestions"),
      rows.length ? rows : el("p", {}, "Nothing true can be said of this photo. Add its story."),
      record.alt_text && [el("h3.label", {}, "Alt text"), el("p", {}, record.alt_text)],
      annotation.keywords.length > 0 && [el("h3.label", {}, "Keywords"), el("p.tags", {}, annotation.keywords.map(({ word }) => tag(word)))],
      story.body && [el("h3.label", {}, "The story, with the evidence marked"), text],
    );
    pick(0);
  }

  const form = el("form.stack", {}, drop, remove, headline, body, el("button.primary", {}, "Suggest a caption"));
  form.onsubmit = form.ondragover = form.ondrop = (event) => {
    event.preventDefault();
    if (event.type === "submit") suggest();
    if (event.type === "drop") take(event.dataTransfer.files[0]);
  };
  headline.oninput = body.oninput = clear;
  hold(null);
  return el("div.two.even", {}, form, result);
}
