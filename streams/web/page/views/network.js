// The Network screen: what changed, the day's graph, and whatever is chosen. The address holds all of it.

import { here, onRestore, remember } from "../address.js";
import { on } from "../api.js";
import { button, el, failure, fill, isTyping, paced, state } from "../dom.js";
import { entityInput } from "./entity-input.js";
import { measureCharts } from "./network/charts.js";
import { dayPicker } from "./network/day-picker.js";
import { eventDetails, nameChoice, nameDetails, pairDetails } from "./network/details.js";
import { DAY_LISTS } from "./network/lists.js";
import { growing, redraw } from "./network/panes.js";
import { picture } from "./network/picture.js";
import { questions } from "./network/questions.js";
import { sidePane } from "./network/side.js";
import { eventOf, LISTS, NOTHING_CHOSEN, viewOf } from "./network/view-state.js";
import { spanOf, spanPicker, touching, whatChanged } from "./network/what-changed.js";
import { keyOf, pairOf } from "./network/wording.js";

const isRefusal = ({ status }) => status === 404 || status === 422;

export function networkView(signal, query) {
  let view = viewOf(query);
  let [turn, opener, isOpening, rivals] = [0, null, false, new Map()];
  const server = questions();
  const acts = {
    go,
    list: growing(show),
    openPair: (pair) => open({ ...NOTHING_CHOSEN, pair }),
    openEvent: (event) => open({ ...NOTHING_CHOSEN, event }),
    openEntity: (entity) => open({ ...NOTHING_CHOSEN, entity }),
  };
  const [drawing, side, span, days] = [picture({ ...acts, signal }), sidePane(close, signal), spanPicker(go), dayPicker(openDay)];
  const search = entityInput("Find a name", acts.openEntity);
  const [chip, tabs] = [el("span"), el("div.tabs", { role: "group", ariaLabel: "Lists" })];
  const [listed, measures] = [el("div", {}, el("p.state", {}, "Loading…")), el("section.measures", { ariaLabel: "Turnover and drift" })];
  const slide = paced(show, 120);

  function go(changes, inPlace = false) {
    remember({ ...view, ...changes }, inPlace);
    view = viewOf(here().query);
    turn++;
    node.ariaBusy = true;
    (inPlace ? slide : show)();
  }

  function open(changes) {
    if (!side.node.contains(document.activeElement)) opener = document.activeElement.dataset.key;
    [isOpening, search.input.value] = [true, ""];
    go(changes);
  }

  function close() {
    go(view.pair || view.event ? NOTHING_CHOSEN : { entity: null });
    if (view.entity) return side.node.focus({ preventScroll: true });
    side.show(null);
    ([...listed.querySelectorAll(".entry")].find((row) => opener && row.dataset.key === opener) ?? tabs.querySelector("[aria-pressed=true]"))?.focus();
  }

  // A length such as 7d goes with the day. A fixed start stays while it is not after the day.
  function openDay(day, inPlace) {
    const isOvertaken = day && /^\d{4}-/.test(view.since ?? "") && view.since.slice(0, 10) > day;
    go({ day, until: null, since: isOvertaken ? null : view.since }, inPlace);
  }

  async function show({ isLive = false } = {}) {
    const [mine, { hash }] = [++turn, location];
    if (signal.aborted) return;
    if (!isLive) node.ariaBusy = true;
    redraw(tabs, Object.entries(LISTS).map(tab));
    const [found, changes] = await Promise.all([server.about(view), server.changes(view)]);
    if (mine !== turn || signal.aborted || location.hash !== hash) return;
    // What is on the screen stays through an outage, which the masthead tells of.
    if (node.ariaBusy === "false" && found.network.error && !isRefusal(found.network.error)) return;
    node.ariaBusy = false;
    spellOut(found);
    if (!found.calendar.error) days.show(found.whole.error ? found.calendar : found.whole);
    redraw(chip, found.name && Object.assign(button(`${found.name} ✕`, () => go({ entity: null }), ".chip"), { title: "Show every name" }));
    span.node.hidden = !isOnChanges();
    span.show(view, changes.error ? null : changes);
    if (found.network.error) return showFault(found.network.error);
    const chosen = showChosen(found, changes);
    redraw(measures, measureCharts(found.whole, (day) => openDay(day === found.whole.last_day ? null : day)));
    if (!isOnChanges()) redraw(listed, DAY_LISTS[view.list](view, found.network, acts));
    else redraw(listed, changes.error ? fault(changes.error, "That span cannot be shown") : whatChanged(view, changes, found.name, acts));
    const changed = isOnChanges() && !changes.error ? touching(changes, found.name) : null;
    drawing.show(view, found.network, changed, chosen);
    if (isOpening) {
      side.node.scrollTop = 0;
      (side.node.querySelector("[aria-label=Names] .entry") ?? side.node).focus({ preventScroll: true });
      node.scrollIntoView();
    }
    isOpening = false;
  }

  // The address gets the desk's own names, since a part of one may mean another by tomorrow.
  // A name that fits none is dropped once the reader has gone on to something else.
  function spellOut({ network, name, pair, doubt, others }) {
    if (network.error) return;
    if (name && name !== view.entity) rivals = new Map([[name, others]]);
    remember({ ...view, entity: name ?? (doubt ? view.entity : null), pair: pair?.entities ?? view.pair }, "in place");
    view = viewOf(here().query);
  }

  const isOnChanges = () => !DAY_LISTS[view.list];
  const tab = ([list, text]) => Object.assign(button(text, () => go({ list: DAY_LISTS[list] && list })), { ariaPressed: list === (view.list ?? "changes") });
  const fault = (error, title) => (isRefusal(error) ? state(title, error.message) : failure(error, () => show()));

  function showFault(error) {
    const told = fault(error, "That day cannot be shown");
    if (isRefusal(error)) told.append(button("Show the latest day", () => openDay(null)));
    fill(listed, told).drawn = null;
    redraw(measures);
    drawing.fail(state("Nothing to draw"));
    side.show(null);
  }

  // Returns the names to light, and the edges that must be drawn for them.
  function showChosen({ whole, network, pair, doubt, name }, changes) {
    const { until } = spanOf(view);
    if (doubt) {
      const mended = (typed, choice) => (typed === doubt.typed ? choice : typed);
      side.show(nameChoice(doubt.typed, doubt.names, (choice) => open({ entity: mended(view.entity, choice), pair: view.pair?.map((typed) => mended(typed, choice)) })));
    } else if (pair?.error) {
      side.show(fault(pair.error, "That pair cannot be shown"));
    } else if (pair) {
      const change = changes.relations?.find((one) => keyOf(pairOf(one)) === keyOf(pair.entities));
      const isOnlyContext = !pair.relations.length && pair.shared_context.length > 0;
      side.show(pairDetails(view, pair, change, acts), isOnlyContext ? null : { name: pair.entities, until });
      return { lit: pair.entities, own: [...pair.relations, ...pair.shared_context] };
    } else if (view.event) {
      const event = eventOf(view.event, whole.events);
      const lit = event?.entities ?? view.event;
      const own = whole.relations.filter((relation) => pairOf(relation).every((one) => lit.includes(one)));
      side.show(eventDetails(view, event, own, acts));
      return { lit, own };
    } else {
      side.show(name && nameDetails(view, network, rivals.get(name) ?? [], acts), name ? { name: [name], until } : null);
    }
    return { lit: [], own: [] };
  }

  function onkeydown(event) {
    if (isTyping(event)) return;
    if (event.key === "Escape" && !side.node.hidden) close();
    if (event.key !== "/") return;
    event.preventDefault();
    search.input.focus();
  }

  const onsubmit = (event) => {
    event.preventDefault();
    acts.openEntity(search.input.value.trim() || null);
  };
  const toolbar = el("div.toolbar", {}, el("form", { onsubmit, role: "search" }, search.node), chip, days.node);
  const lists = el("section.lists", { ariaLabel: "What changed, and the day’s lists" }, tabs, el("div.scrolled", {}, span.node, listed));
  const node = el("div.network", {}, toolbar, lists, side.node, measures, drawing.node);
  search.input.ariaKeyShortcuts = "/";
  document.addEventListener("keydown", onkeydown, { signal });
  onRestore(signal, (restored) => {
    view = viewOf(restored);
    show();
  });
  // The learner waits while it is read, so a slow answer is asked for less often.
  const follow = paced(async () => {
    const began = performance.now();
    server.forget();
    await show({ isLive: true });
    await new Promise((done) => setTimeout(done, Math.min(5 * (performance.now() - began), 15_000)));
  }, 1000);
  on(["relations", "stories"], signal, follow);
  show();
  return node;
}
