// The names, pairs and threads that an editor watches, and the form that adds one.

import { get, on, send } from "../api.js";
import { attempt, button, el, failure, fill, notice, paced, tag } from "../dom.js";
import { threadLink } from "../evidence.js";
import { ACTIONS } from "../statements.js";
import { entityInput } from "./entity-input.js";

function nameOf({ entity, pair, topic, title, actions = [] }) {
  const subject = [title, entity, pair?.join(" and "), topic && `about ${topic}`].filter(Boolean).join(", ");
  return actions.length ? `${subject}: ${actions.map((action) => (ACTIONS[action] ?? action).toLowerCase()).join(", ")}` : subject;
}

// A watch has only the id, as the title changes, and goes when its story is killed.
async function labelOf(one) {
  if (!one.thread) return nameOf(one);
  const title = await get("brief/thread", { thread_id: one.thread }).then(({ title }) => title, () => null);
  const name = nameOf({ ...one, title: title ?? one.thread });
  return title ? ["Thread: ", threadLink(one.thread, name)] : `Thread with no stories here: ${name}`;
}

export const watch = (subject) =>
  attempt(async () => {
    await send("watches", subject);
    notice(`Watching ${nameOf(subject)}.`);
  });

export function watchlist(signal) {
  const rows = el("div");
  const first = entityInput("A person, organisation or place");
  const second = entityInput("A second name, for a pair");
  const boxes = Object.entries(ACTIONS).map(([value, text]) => el("label", {}, el("input", { type: "checkbox", name: "action", value }), text));
  first.input.required = true;

  let [shown, loads] = [null, 0];

  async function load() {
    const turn = ++loads;
    try {
      const { added, configured, warning } = await get("watches");
      const remove = (one) => button("Remove", () => attempt(() => send("watches", one, "DELETE")), ".link");
      const row = async (one, end) => el("p.watch", {}, el("span", {}, await labelOf(one)), end);
      const all = await Promise.all([...added.map((one) => row(one, remove(one))), ...configured.map((one) => row(one, tag("In the settings")))]);
      // Rows that say the same are left alone, so that a button keeps its focus.
      const now = JSON.stringify([added, warning, all.map((node) => node.textContent)]);
      if (turn !== loads || now === shown) return;
      shown = now;
      fill(rows, warning && el("p.warning", {}, warning), all.length ? all : el("p.meta", {}, "Nothing is watched. A watch alerts on the first story that is about its name."));
    } catch (error) {
      shown = null;
      fill(rows, failure(error, load));
    }
  }

  async function onsubmit(event) {
    event.preventDefault();
    const [one, other] = [first, second].map(({ input }) => input.value.trim());
    const actions = new FormData(event.target).getAll("action");
    if (await watch({ ...(other ? { pair: [one, other] } : { entity: one }), actions })) event.target.reset();
  }

  on(["watches"], signal, load);
  on(["threads"], signal, paced(load, 2000)); // a story may change a thread's title, or the warning
  load();
  const narrowing = el("details", {}, el("summary", {}, "Only for some actions"), el("div.boxes", {}, boxes));
  const form = el("form.stack", { onsubmit }, first.node, second.node, narrowing, el("button", {}, "Add to the watchlist"));
  return el("aside.card", { ariaLabel: "Watchlist" }, el("h2", {}, "Watchlist"), rows, form);
}
