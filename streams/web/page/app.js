// The frame around the views: navigation, the choice of desk, and the count of unread alerts.

import { here, link, remember, restored } from "./address.js";
import { get, news, on, page, session } from "./api.js";
import { connect, warnOfDesk } from "./connection.js";
import { el, fill, notice, paced } from "./dom.js";
import { offerSignIn } from "./sign-in.js";
import { alertsView } from "./views/alerts.js";
import { briefView } from "./views/brief.js";
import { networkView } from "./views/network.js";
import { sourcesView } from "./views/sources.js";
import { storiesView } from "./views/stories.js";
import { threadsView } from "./views/threads.js";
import { tryView } from "./views/try.js";
import { wireView } from "./views/wire.js";

const VIEWS = {
  wire: wireView,
  alerts: alertsView,
  brief: briefView,
  threads: threadsView,
  network: networkView,
  stories: storiesView,
  sources: sourcesView,
  try: tryView,
};
const UNREAD_SHOWN = 99;
const byId = (id) => document.getElementById(id);
let leaving = new AbortController();
let shown = {};
let isDeskNamed = false;

function followAddress() {
  const { view, query } = here();
  if (view === "receivers") {
    history.replaceState(null, "", `#sources?section=receivers&${query}`);
    return followAddress();
  }
  const name = Object.hasOwn(VIEWS, view) ? view : "wire";
  const desk = query.get("desk") || session.desk;
  const isSame = name === shown.name && desk === shown.desk;
  if (desk !== shown.desk) isDeskNamed = query.has("desk") && desk !== "default";
  shown = { name, desk };
  session.desk = desk;
  remember({}, "in place", name);
  if (isSame && restored()) return;
  leaving.abort();
  leaving = new AbortController();
  byId("story").close();
  for (const tab of document.querySelectorAll(".masthead nav a")) {
    const [own] = tab.hash.slice(1).split("?");
    Object.assign(tab, { href: link(own), ariaCurrent: own === name ? "page" : null });
  }
  fill(byId("view"), VIEWS[name](leaving.signal, here().query)).scrollTop = 0;
  refresh();
}

// A name or a thread of one desk means nothing on another, so the view starts afresh.
function chooseDesk(desk) {
  session.desk = desk;
  history.pushState(null, "", link(shown.name));
  followAddress();
}

function showDesks(desks) {
  const offered = [...new Set([...desks, session.desk])];
  const picker = byId("desk");
  if (offered.join() !== [...picker.options].map(({ value }) => value).join()) fill(picker, offered.map((desk) => el("option", { value: desk }, desk)));
  picker.value = session.desk;
  picker.hidden = offered.length < 2;
}

const refresh = paced(async () => {
  const { desks } = await get("status");
  // A desk that a link names is never swapped for another, whose news would pass for its own.
  if (desks.length && !desks.includes(session.desk) && !isDeskNamed) {
    session.desk = desks[0];
    remember({}, "in place");
    followAddress();
  }
  const isKnown = desks.includes(session.desk);
  if (isKnown) localStorage.setItem("desk", session.desk);
  showDesks(desks);
  warnOfDesk(!isKnown && isDeskNamed ? `This server has no stories for the desk “${session.desk}”.` : "");
  const { items, older } = await page("notices", { acknowledged: false, limit: UNREAD_SHOWN });
  byId("unread").hidden = !items.length;
  byId("unread").textContent = items.length + (older ? "+" : "");
}, 1000);

news.addEventListener("captions", async ({ detail }) => {
  if (detail.status !== "retracted" || detail.desk !== session.desk) return;
  const [story] = await get("stories", { story_id: detail.story_id });
  const name = `“${story?.headline || detail.story_id}”`;
  // The record has the last place of a story that has lost a photo, whichever photo that was.
  const text = story?.status === "usable" ? `A photo was taken out of ${name}: check which remain.` : `Do not use photo ${detail.photo + 1} of ${name}: it was retracted.`;
  notice(text, "bad");
});
on(["alerts", "breaking", "acknowledged", "stories"], undefined, refresh);
byId("desk").onchange = (event) => chooseDesk(event.target.value);
addEventListener("hashchange", followAddress);
setInterval(refresh, 10_000);
offerSignIn();
connect();
followAddress();
