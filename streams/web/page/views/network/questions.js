// What the screen asks of the server for one view. Answers are kept until the wire moves.

import { address, get } from "../../api.js";
import { spanOf } from "./what-changed.js";

const [USUAL, ALL, KEPT, CHOICES] = [300, 2000, 24, 12];

// A refusal ends with "; try 'A' or 'B'", which also has the names that are a slip of the finger away.
const advised = ({ message }) => [...(message.split("; try ")[1] ?? "").matchAll(/(['"])(.+?)\1(?: or |$)/g)].map((found) => found[2]);

export function questions() {
  const answers = new Map();

  function ask(route, parameters) {
    const key = address(route, parameters);
    if (!answers.has(key)) {
      if (answers.size >= KEPT) answers.delete(answers.keys().next().value);
      answers.set(key, get(route, parameters).catch((error) => (answers.delete(key), { error })));
    }
    return answers.get(key);
  }

  const namesLike = (q) => ask("entities", { q }).then((names) => (names.error ? [] : names));

  // The first typed name that the server cannot take for one of its own, with those that it may mean.
  async function doubtOf(names, at) {
    for (const typed of names) {
      const { error } = await ask("network", { entity: typed, at, top: USUAL });
      if (error?.status === 404) return { typed, names: [...new Set([...advised(error), ...(await namesLike(typed))])].slice(0, CHOICES) };
    }
  }

  // Each part is an answer or `{error}`. With a name in doubt, the whole network stays in sight.
  async function about(view) {
    const at = view.day;
    const [whole, named, pair] = await Promise.all([
      ask("network", { at, top: view.event || view.size > 60 ? ALL : USUAL }),
      view.entity && ask("network", { entity: view.entity, at, top: USUAL }),
      view.pair && ask("network", { entity: view.pair, at }),
    ]);
    if (whole.error) return { whole, network: whole, calendar: await ask("network", { top: USUAL }) };
    const doubt = await doubtOf(pair?.error ? view.pair : named?.error && !pair && !view.event ? [view.entity] : [], at);
    const network = named && named.error?.status !== 404 ? named : whole;
    const [name] = network.entities ?? [];
    const others = name && name.toLowerCase() !== view.entity.toLowerCase() ? (await namesLike(view.entity)).filter((other) => other !== name).slice(0, 4) : [];
    return { whole, network, calendar: whole, pair, doubt, name, others };
  }

  const changes = (view) => ask("changes", { ...spanOf(view), top: ALL });
  return { about, changes, forget: () => answers.clear() };
}
