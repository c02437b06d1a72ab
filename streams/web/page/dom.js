// Building the page. Text goes in as text nodes only, so no story can become markup.

export function el(spec, properties = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.setAttribute("class", classes.join(" "));
  for (const [name, value] of Object.entries(properties)) {
    if (name in node && name !== "list") node[name] = value;
    else node.setAttribute(name, value);
  }
  return fill(node, ...children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

export const button = (text, onclick, spec = "") => el(`button${spec}`, { type: "button", onclick }, text);
export const tag = (text, tone = "plain") => el(`span.tag.${tone}`, {}, text);
export const count = (number, one, many = `${one}s`) => `${number.toLocaleString()} ${number === 1 ? one : many}`;
export const state = (title, ...advice) => el("div.state", {}, el("strong", {}, title), el("p", {}, advice));

export function failure(error, retry) {
  const shown = state("That did not load", error.message);
  shown.append(button("Try again", retry));
  shown.classList.add("fault");
  return shown;
}

export function choice(label, options, onchange) {
  const select = el("select", { ariaLabel: label, onchange });
  return fill(select, options.map(([value, text]) => el("option", { value }, text)));
}

export function when(time, timeStyle = "short") {
  const text = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle });
  return el("time", { dateTime: time }, text);
}

export const day = (date) => new Date(date).toLocaleDateString([], { dateStyle: "medium", timeZone: "UTC" });

export function notice(text, tone = "plain") {
  const shown = el(`p.notice.${tone}`, {}, text);
  const all = document.getElementById("notices");
  all.append(shown);
  if (all.children.length > 4) all.firstChild.remove();
  setTimeout(() => shown.remove(), tone === "plain" ? 3000 : 12000);
}

// Runs a change that the editor asked for, and says so if it was not made.
export async function attempt(change) {
  try {
    await change();
    return true;
  } catch (error) {
    notice(`Not saved: ${error.message}`, "bad");
    return false;
  }
}

// One run at a time, with a rest between. A call during a run earns one more run.
export function paced(run, restMs) {
  let busy = false;
  let again = false;
  return async () => {
    again = true;
    if (busy) return;
    busy = true;
    while (again) {
      again = false;
      await Promise.resolve(run()).catch(console.warn);
      await new Promise((done) => setTimeout(done, restMs));
    }
    busy = false;
  };
}

export const isTyping = (event) =>
  event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, textarea, select, dialog");
