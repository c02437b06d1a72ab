// The pane of what is chosen, with its timeline.

import { button, el, fill } from "../../dom.js";
import { timeline } from "../../timeline.js";
import { heading, redraw } from "./panes.js";

export function sidePane(close, signal) {
  const [body, history] = [el("div"), el("div")];
  const node = el("aside.side", { ariaLabel: "Details", hidden: true, tabIndex: -1 }, button("Close", close, ".close"), body, history);
  let [asked, leaving] = ["null", new AbortController()];
  signal.addEventListener("abort", () => leaving.abort());

  // The timeline follows the wire by itself, so it is built anew only for another question.
  function show(content, question = null) {
    node.hidden = !content;
    redraw(body, content);
    if (JSON.stringify(question) === asked) return;
    leaving.abort();
    [asked, leaving] = [JSON.stringify(question), new AbortController()];
    fill(history, question && [heading("Timeline"), timeline(question, leaving.signal)]);
  }

  return { node, show };
}
