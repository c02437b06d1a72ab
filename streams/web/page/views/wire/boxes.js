// The caption, alt text and keywords of one photo, as an editor changes them.

import { button, el, fill } from "../../dom.js";
import { keywordsOf, savedCaption } from "./parts.js";

export const wordsOf = (photo) => ({
  caption: savedCaption(photo) ?? photo.suggestion.caption ?? "",
  alt_text: photo.final_alt_text ?? photo.suggestion.alt_text ?? "",
  tags: photo.tags,
  wrong_tags: photo.wrong_tags,
});

export function boxes({ changed, submit }) {
  const caption = el("textarea", { rows: 3, ariaLabel: "Caption", maxLength: 10000, placeholder: "Write the caption", oninput: changed });
  const altText = el("input", { ariaLabel: "Alt text", maxLength: 2000, placeholder: "What is visible, for those who cannot see it", oninput: changed });
  const adding = el("input", { ariaLabel: "Add a keyword", maxLength: 200, placeholder: "Add a keyword", oninput: changed });
  const chips = el("span.chips");
  let photo = null;
  let lists = { tags: [], wrong_tags: [] };

  const but = (words, gone) => words.filter((word) => !gone.some((one) => one.toLowerCase() === word.toLowerCase()));

  // What is typed in the box counts as added, so that no save leaves it behind.
  function withTyped() {
    const typed = adding.value.split(/[,;]/).map((word) => word.trim()).filter(Boolean);
    return { tags: [...but(lists.tags, typed), ...typed], wrong_tags: but(lists.wrong_tags, typed) };
  }

  function strike(word, at) {
    const tags = but(lists.tags, [word]);
    const isSuggested = but([word], keywordsOf(photo, { tags, wrong_tags: [] })).length === 0;
    showKeywords({ tags, wrong_tags: isSuggested ? [...lists.wrong_tags, word] : lists.wrong_tags });
    (chips.children[at] ?? adding).focus();
    changed();
  }

  function showKeywords({ tags, wrong_tags }) {
    lists = { tags, wrong_tags };
    const chip = (word, at) =>
      Object.assign(button([word, el("span", { ariaHidden: true }, "×")], (event) => event.detail < 2 && strike(word, at), ".chip"), { ariaLabel: `Remove ${word}` });
    const struck = (word) => Object.assign(button(word, () => restore(word), ".chip.struck"), { ariaLabel: `Put back ${word}` });
    fill(chips, keywordsOf(photo, lists).map(chip), wrong_tags.map(struck));
  }

  function restore(word) {
    showKeywords({ ...lists, wrong_tags: but(lists.wrong_tags, [word]) });
    adding.focus();
    changed();
  }

  caption.onkeydown = altText.onkeydown = adding.onkeydown = (event) => {
    if (event.key === "Escape") event.target.blur();
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    if (event.repeat) return;
    if (event.target !== adding || !adding.value.trim()) return submit();
    showKeywords(withTyped());
    adding.value = "";
  };

  return {
    caption,
    altText,
    adding,
    keywords: el("div.tags.keyword-list", {}, chips, adding),
    read: () => ({ caption: caption.value, alt_text: altText.value, ...withTyped() }),
    write(shown, words) {
      photo = shown;
      if (words) [caption.value, altText.value, adding.value] = [words.caption, words.alt_text, ""];
      showKeywords(words ?? lists);
    },
  };
}
