// What the Network screen shows, as the address has it. Everything goes by name, never by position.

export const LISTS = { changes: "What changed", relations: "Relations", events: "Events", context: "Shared context" };
export const CHANGES = { new: ["New", "good"], rising: ["Rising", "info"], fading: ["Fading", "warn"], ended: ["Ended", "void"] };
export const SIZES = [15, 30, 45, 60, 120, 200];
export const NOTHING_CHOSEN = { pair: null, event: null };

export function viewOf(query) {
  const all = (name) => query.getAll(name).filter((value) => value.trim());
  const among = (name, known) => (known.map(String).includes(query.get(name)) ? query.get(name) : null);
  const [entities, event] = [all("entity"), all("event")];
  const pair = [all("pair"), entities].find((names) => names.length === 2) ?? null;
  return {
    entity: entities.length === 1 ? entities[0] : null,
    pair,
    event: !pair && event.length ? event : null,
    day: all("day")[0] ?? all("until")[0]?.match(/^\d{4}-\d\d-\d\d/)?.[0] ?? null,
    since: all("since")[0] ?? null,
    until: all("until")[0] ?? null,
    list: among("list", Object.keys(LISTS)),
    change: among("change", Object.keys(CHANGES)),
    size: among("size", SIZES),
  };
}

// Names join an event and leave it, so it is the one that shares the most with those in the address.
export function eventOf(names, events) {
  const shared = ({ entities }) => entities.filter((name) => names.includes(name)).length;
  const likeness = (event) => shared(event) / (names.length + event.entities.length - shared(event));
  return d3.greatest(events.filter((event) => shared(event) > names.length / 2), likeness);
}
