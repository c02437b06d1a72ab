// The wire: photos as they arrive, beside the one that is being reviewed.

import { here, onRestore, remember } from "../address.js";
import { get, on } from "../api.js";
import { button, choice, el, fill, isTyping, paced, state } from "../dom.js";
import { liveList } from "../live-list.js";
import { draftOf } from "./wire/drafts.js";
import { keyOf, summary } from "./wire/parts.js";
import { review } from "./wire/review.js";
import { ownSaves, pressGuard } from "./wire/saves.js";

const SHOWN = {
  "": ["All photos", {}],
  open: ["Not reviewed", { reviewed: false, status: "usable" }],
  low: ["Low confidence (under 25%)", { below: 25 }],
  retracted: ["Killed or withheld", { status: "retracted" }],
};
const NARROW = matchMedia("(max-width: 900px)");
const NOWHERE = { story: null, picture: null };

export function wireView(signal, query) {
  let like = null;
  let open = null;
  let groups = [];
  let isFinding = false;
  const search = el("input", { type: "search", placeholder: "Search what photos show, words and names", ariaLabel: "Search", oninput: paced(() => narrow({ like: null }, "in place"), 250) });
  const shown = choice("Show", Object.entries(SHOWN).map(([name, [text]]) => [name, text]), () => narrow());
  const group = choice("Scene or topic", [["", "Any scene or topic"]], () => narrow());
  const [likeness, body] = [el("div.likeness"), el("div")];
  const guard = pressGuard((isPaused) => pane.classList.toggle("paused", isPaused));
  const saves = ownSaves(guard, (photo) => select(photo, isReviewing()));
  const bar = el("div.bar", {}, button("Back to the list", backToList, ".back"), saves.nodes);
  const pane = el("section.pane", { ariaLabel: "Review" }, bar, body);
  const isReviewing = () => view.classList.contains("reviewing");

  function filters() {
    const [kind, id] = group.value.split(" ");
    return { ...SHOWN[shown.value][1], ...(id && { [kind]: id }) };
  }

  function readAddress(query) {
    const [photo, ...story] = query.get("like")?.split(" ") ?? [];
    like = photo ? { photo, story_id: story.join(" ") } : null;
    if (search.value !== (query.get("q") ?? "")) search.value = query.get("q") ?? "";
    shown.value = Object.hasOwn(SHOWN, query.get("show")) ? query.get("show") : "";
    showGroups(query.get("group") ?? "");
    fill(likeness, like && ["Pictures that look like the one chosen, the nearest first.", button("Show all", () => narrow({ like: null }), ".link")]);
  }

  readAddress(query);
  const list = liveList({
    source() {
      if (like) return ["photos/similar", { ...like, ...filters(), limit: 24 }];
      const isOpenSearch = search.value.trim() && !shown.value && !group.value;
      return isOpenSearch ? ["photos/search", { q: search.value, limit: 100 }] : ["photos", { q: search.value, ...filters() }];
    },
    key: keyOf,
    row: (photo) => button(summary(photo, draftOf(photo)), () => select(photo, true), `.photo.${photo.status}`),
    empty: () =>
      like || search.value || shown.value || group.value
        ? ["No photo matches", "Try other words, or another filter."]
        : ["No photos yet", "They appear here the moment they arrive. Post a story to /v1/stories, or start wirelens serve with a feed or a folder."],
    changed() {
      const [first] = list.entries();
      if (signal.aborted || isFinding) return;
      if (!open && first) select(first.item, false);
      markSelected();
    },
  });

  // The pane is emptied too, so that it never shows a photo that is not among the results.
  function narrow(changes = {}, inPlace = false) {
    if (signal.aborted) return;
    remember({ q: search.value, show: shown.value, group: group.value, ...changes, ...NOWHERE }, inPlace);
    readAddress(here().query);
    close();
    return list.restart();
  }

  function close() {
    open = null;
    view.classList.remove("reviewing");
    fill(body, state("Nothing to review", "A photo opens here, with its caption and the story behind it."));
  }

  async function findNamed(query) {
    const [story_id, picture] = [query.get("story"), query.get("picture")];
    isFinding = Boolean(story_id);
    const found = story_id ? await get("photos", { story_id }).catch(() => []) : [];
    const photo = found.find((one) => String(one.picture ?? one.photo) === picture) ?? found[0];
    isFinding = false;
    if (signal.aborted) return;
    if (photo) select(photo, true, "in place");
    else if (story_id) list.refresh();
  }

  // On a phone the pane is a screen of its own, which Back leaves.
  function select(photo, isAsked, inPlace = !NARROW.matches || isReviewing()) {
    if (open?.key !== keyOf(photo)) {
      const nameOf = (scene) => groups.find(({ kind, id }) => kind === "scene" && id === String(scene))?.label || `number ${scene}`;
      const showSimilar = (chosen) => narrow({ q: null, like: `${chosen.photo} ${chosen.story_id}` });
      const showGroup = (kind, id) => narrow({ like: null, group: `${kind} ${id}` });
      open = { key: keyOf(photo), ...review(photo, { guard, saving, undo: saves.undo, drafted, nameOf, showSimilar, showGroup }) };
      fill(body, open.node);
      pane.scrollTop = 0;
    }
    if (isAsked || !NARROW.matches) remember({ story: photo.story_id, picture: photo.picture ?? photo.photo }, inPlace);
    view.classList.toggle("reviewing", isAsked);
    markSelected();
  }

  function backToList() {
    remember(NOWHERE, "in place");
    view.classList.remove("reviewing");
    entryOf(open?.key)?.node.firstChild.focus();
  }

  const entryOf = (key) => list.entries().find(({ item }) => keyOf(item) === key);

  function drafted(photo) {
    const entry = entryOf(keyOf(photo));
    entry?.node.querySelector(".words").replaceWith(summary(entry.item, draftOf(photo))[1]);
  }

  // The open photo's neighbours are noted while it is listed, as a save may take it off the list.
  function markSelected() {
    const keys = list.entries().map(({ item }) => keyOf(item));
    list.entries().forEach(({ node }, at) => (node.firstChild.ariaCurrent = keys[at] === open?.key ? "true" : null));
    const at = keys.indexOf(open?.key);
    if (at >= 0) open.around = { [-1]: keys.slice(0, at).reverse(), 1: keys.slice(at + 1) };
  }

  async function move(step) {
    const from = open;
    const next = () => (from?.around ? from.around[step].map(entryOf).find(Boolean) : list.entries()[0]);
    let entry = next();
    if (!entry && step > 0) {
      const known = new Set(list.entries().map(({ item }) => keyOf(item)));
      await list.more();
      entry = next() ?? list.entries().find(({ item }) => !known.has(keyOf(item)) && !from?.around?.[-1].includes(keyOf(item)));
      if (open !== from || signal.aborted) return;
      guard.restart();
    }
    if (entry) select(entry.item, isReviewing());
    (entry ?? entryOf(open?.key))?.node.firstChild.focus();
    if (!entry && document.activeElement.matches("input, textarea")) document.activeElement.blur();
  }

  // An editor who has moved on or typed on meanwhile is left there.
  const saving = (photo) => (save, isFinished) => {
    saves.add(save);
    if (open?.key !== keyOf(photo) || !isFinished || signal.aborted) return;
    guard.restart();
    move(1);
  };

  function showGroups(value = group.value) {
    const option = (g) => el("option", { value: `${g.kind} ${g.id}` }, `${g.kind === "scene" ? "Scene" : "Topic"}: ${g.label || g.id} (${g.photos})`);
    const part = (kind, label) => el("optgroup", { label }, groups.filter((g) => g.kind === kind).map(option));
    const isListed = !value || groups.some((g) => `${g.kind} ${g.id}` === value);
    fill(group, group.options[0], !isListed && el("option", { value }, value), part("scene", "Scenes"), part("topic", "Topics")).value = value;
  }

  const loadGroups = paced(async () => {
    groups = await get("photos/groups");
    if (document.activeElement !== group) showGroups();
    open?.showGroups();
  }, 5000);

  search.onkeydown = async ({ key, isComposing }) => {
    if (key === "Escape" && !search.value) search.blur();
    if (!["Enter", "ArrowDown"].includes(key) || isComposing) return;
    search.blur();
    if (!like) await narrow({}, "in place");
    list.entries()[0]?.node.firstChild.focus();
  };
  shown.onkeydown = group.onkeydown = ({ key, target }) => key === "Escape" && target.blur();

  const keys = { j: () => move(1), k: () => move(-1), u: () => saves.undo(), "/": () => search.focus() };
  const onKey = (event) => {
    const key = event.key?.toLowerCase();
    if (event.repeat && key === "enter" && event.target.closest(".pane button")) event.preventDefault();
    const action = !isTyping(event) && (keys[key] ?? open?.keys[key]);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || "jk".includes(key)) action();
  };
  document.addEventListener("keydown", onKey, { signal });
  on(["captions", "feedback", "stories"], signal, ({ detail }) => {
    list.refresh();
    loadGroups();
    open?.hear(detail);
  });
  onRestore(signal, (query) => {
    const before = JSON.stringify([like, search.value, filters()]);
    readAddress(query);
    const isOther = before !== JSON.stringify([like, search.value, filters()]);
    if (isOther) close();
    if (!query.has("story")) view.classList.remove("reviewing");
    findNamed(query);
    if (isOther) list.restart();
  });
  const toolbar = el("div.toolbar", {}, search, shown, group);
  const view = el("div.wire", {}, el("section.column", { ariaLabel: "Photos" }, toolbar, likeness, list.node), pane);
  close();
  findNamed(query);
  loadGroups();
  return view;
}
