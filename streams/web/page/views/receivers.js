// Where alerts go, how each receiver is doing, and what it has refused.

import { get, send } from "../api.js";
import { attempt, button, count, el, failure, fill, notice, state, tag, when } from "../dom.js";

const STATES = {
  failing: ["Failing", "bad"],
  refused: ["Has refused messages", "hot"],
  removed: ["No longer in the settings", "warn"],
  retrying: ["Trying again", "warn"],
  ok: ["Working", "good"],
};
const VIEW_MS = 2000;
const BADGE_MS = 30_000;
const rank = (receiver) => Object.keys(STATES).indexOf(receiver.state);

// Trouble shows on every screen, as a count beside the link to Sources.
const badge = el("span.count", { hidden: true, title: "Receivers that need attention" });

async function load() {
  const found = await get("deliveries");
  const troubled = found.receivers.filter((one) => !["ok", "retrying"].includes(one.state));
  Object.assign(badge, { hidden: !troubled.length, textContent: troubled.length });
  return found;
}

document.querySelector('nav a[href="#sources"]').append(" ", badge);
const glance = () => load().catch(() => {});
setInterval(glance, BADGE_MS);
glance();

function card(receiver, refresh) {
  const { name, owed, in_digest, set_aside, refusals } = receiver;
  const isRemoved = receiver.state === "removed";
  const isUntried = receiver.state === "ok" && !receiver.last_sent;

  async function change(route, told, number) {
    await attempt(async () => {
      const done = await (await send(`deliveries/${route}`, { receiver: name, number })).json();
      notice(`${count(done.count, "message")} ${told}.`);
    });
    refresh();
  }

  const resend = (text, number, spec) => !isRemoved && button(text, () => change("resend", "queued again", number), spec);
  const discard = (text, number, spec) =>
    button(text, () => confirm(`${name} will never get ${number ? "this" : "these"}. Discard?`) && change("discard", "discarded", number), spec);
  const refusal = (one) =>
    el(
      "li.refusal",
      {},
      el("div", {}, el("p", {}, one.title), el("p.meta", {}, when(one.refused), el("span.fault", {}, one.cause))),
      el("div.actions", {}, resend("Send again", one.number, ".link"), discard("Discard", one.number, ".link")),
    );
  const facts = [
    receiver.last_sent && ["Last delivery ", when(receiver.last_sent)],
    owed > 0 && `${owed.toLocaleString()} waiting`,
    in_digest > 0 && [`${count(in_digest, "alert")} in the digest of `, when(receiver.digest_at)],
  ];
  const trouble = owed > 0 && receiver.cause && !isRemoved && [
    "No delivery since ", when(receiver.failing_since), `: ${receiver.cause}. `,
    receiver.not_before ? ["It has asked for a pause until ", when(receiver.not_before), "."] : "It is tried again at least once a minute.",
  ];
  return el(
    "section.card.receiver",
    { ariaLabel: name },
    el("header", {}, el("h3", {}, name), tag(receiver.service), isUntried ? tag("Nothing sent yet") : tag(...STATES[receiver.state])),
    el("p", {}, `${receiver.gets}.`),
    el("p.meta", {}, facts.filter(Boolean).map((fact) => el("span", {}, fact))),
    trouble && el("p.warning", {}, trouble),
    isRemoved && el("p.warning", {}, `To send what waits, put a receiver with the name “${name}” back in the settings.`),
    (set_aside > 0 || isRemoved) &&
      el("div.set-aside", {}, el("h4.label", {}, set_aside > 0 && `${set_aside.toLocaleString()} set aside`), resend("Send all again", null, ".primary"), discard("Discard all")),
    el("ol.rows", {}, refusals.map(refusal)),
    set_aside > refusals.length && el("p.meta", {}, `And ${(set_aside - refusals.length).toLocaleString()} older.`),
  );
}

function contents({ is_known, receivers, held_back }, refresh) {
  if (!is_known) {
    return state(
      "This server cannot tell",
      "Alerts are sent by the worker with the relations role, and no outbox is in this server’s state folder. That worker has no receivers, or another folder: run ",
      el("code", {}, "wirelens deliveries"), " there.",
    );
  }
  if (!receivers.length) {
    return state("No receivers", "To get alerts in Slack, Teams or by e-mail, add a ", el("code", {}, "[[notify]]"), " entry with its url to wirelens.toml, and start the server again.");
  }
  return [
    held_back > 0 && el("p.warning", {}, `Held back as old news: ${count(held_back, "alert")}. Starting with `, el("code", {}, "--notify-archive"), held_back === 1 ? " sends it." : " sends them."),
    receivers.toSorted((one, other) => rank(one) - rank(other)).map((one) => card(one, refresh)),
  ];
}

export function receiversView(signal) {
  const view = el("div.receivers.stack", {}, el("p.state", {}, "Loading…"));
  let shown;

  async function refresh() {
    try {
      const found = await load();
      // An unchanged screen keeps its focus.
      if (shown !== (shown = JSON.stringify(found))) fill(view, contents(found, refresh));
    } catch (error) {
      shown = null;
      fill(view, failure(error, refresh));
    }
  }

  const timer = setInterval(refresh, VIEW_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  refresh();
  return view;
}
