// The editor's name, the way back through this visit's saves, and the pause that stops a double press.

import { send } from "../../api.js";
import { attempt, el, fill, notice } from "../../dom.js";
import { keyed, placeOf } from "./parts.js";

const PAUSE_MS = 600;

// A press counts only after a pause since the last one, and since the pane last changed unasked.
export function pressGuard(mark) {
  let until = 0;
  let timer = null;
  const restart = () => {
    until = performance.now() + PAUSE_MS;
    mark(true);
    clearTimeout(timer);
    timer = setTimeout(() => mark(false), PAUSE_MS);
  };
  const allows = () => {
    const isAllowed = performance.now() >= until;
    restart();
    return isAllowed;
  };
  return { restart, allows };
}

export function ownSaves(guard, undone) {
  const saves = [];
  const last = el("span.last", { role: "status" });
  const remember = ({ target }) => localStorage.setItem("name", target.value.trim());
  const name = el("input", { ariaLabel: "Your name", placeholder: "Your name (optional)", maxLength: 100, value: localStorage.getItem("name") ?? "", oninput: remember });
  name.onkeydown = ({ key }) => ["Enter", "Escape"].includes(key) && name.blur();
  const show = () => fill(last, saves.length > 0 && [el("span", {}, `Saved at ${saves.at(-1).time}`), keyed("Undo", "U", () => undo())]);

  async function undo(save = saves.at(-1)) {
    if (!save || !guard.allows()) return;
    const { photo, save_id } = save;
    const taking = () => send("feedback", { ...placeOf(photo), undo: save_id, saved_by: localStorage.getItem("name") });
    // One that a colleague has saved over can never be undone, and must not bar the way to the rest.
    const isDone = await attempt(() => taking().catch((error) => (error.status < 500 && forget(save_id), Promise.reject(error))));
    if (!isDone) return;
    forget(save_id);
    notice("Undone. The models forget it, and the history keeps it.");
    undone(photo);
  }

  function forget(id) {
    saves.splice(0, Infinity, ...saves.filter(({ save_id }) => save_id !== id));
    show();
  }

  return { nodes: [last, name], undo, add: (save) => (saves.push({ ...save, time: new Date().toLocaleTimeString() }), show()) };
}
