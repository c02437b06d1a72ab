// What has happened to a photo: the changes in its story, and its saves.

import { button, count, el, tag, when } from "../../dom.js";

const PARTS = { headline: "Headline", body: "Story", caption: "Agency's caption" };

export const byline = (save) => el("span.meta", {}, save.saved_by || "No name given", when(save.time));

export function changeList({ changes, more_changes }) {
  if (!changes) return el("p", {}, "The earlier text is not kept, so read the story again.");
  const line = ({ part, before, removed, added, after }) =>
    el("p.change", {}, el("span.meta", {}, PARTS[part]), `${before} `, removed && el("del", {}, removed), " ", added && el("ins", {}, added), ` ${after}`);
  return [changes.map(line), more_changes > 0 && el("p", {}, `And ${count(more_changes, "more change")}.`)];
}

export function saveList({ saves, elsewhere, can_undo }, { use, undo }) {
  const undone = new Set(saves.map((save) => save.undo));
  const row = (save) =>
    el(
      "li",
      {},
      el("p", {}, save.undo ? el("em", {}, "Undid a save") : save.caption || el("em", {}, "Keywords or alt text")),
      el(
        "p.meta",
        {},
        byline(save),
        undone.has(save.save_id) && tag("Undone"),
        save.save_id === can_undo && button("Undo", () => undo(save), ".link"),
        save.caption && use && button("Put in the box", () => use(save), ".link"),
      ),
    );
  return [
    saves.length > 0 && [el("h3.label", {}, "History"), el("ol.saves", {}, saves.map(row))],
    elsewhere.length > 0 && [el("h3.label", {}, "Saved for pictures that the story no longer has"), el("ol.saves", {}, elsewhere.map(row))],
  ];
}
