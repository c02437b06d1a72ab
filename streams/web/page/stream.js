// One event stream for all the tabs of a browser, which allows a server six connections in all.
//
// The leading tab holds the stream and passes on what it hears. When the others miss it, because it
// was closed or frozen, one of them leads; of two leaders, the older stays. This needs only a
// BroadcastChannel, which, unlike Web Locks, is also there on plain HTTP.

const KINDS = ["captions", "relations", "alerts", "breaking", "threads", "rejected", "refused", "stories", "feedback", "acknowledged", "verdicts", "watches", "reset", "pulse"];
const TICK_MS = 1000;
const RETRY_MS = 2000;
const LEADER_MISSED_MS = 3500;
const ANSWER_MS = 300;
// The server's pulse comes every two seconds. A hung server or a dead network closes no connection.
const SILENCE_MS = 7000;

// `hear(kind, detail)` gets each event, and "lost" when the pulse stops.
export function followStream(hear) {
  const tabs = new BroadcastChannel(`wirelens ${location.pathname}`);
  const rank = Date.now() + Math.random();
  let stream = null;
  let isLeading = false;
  let isLost = false;
  let pulse = null;
  let pulseAt = Date.now();
  let leadAt = Infinity;
  let reopenAt = 0;

  function take(kind, detail) {
    if (kind === "pulse") [pulse, pulseAt] = [detail, Date.now()];
    if (kind === "lost") pulse = null;
    if (kind === "pulse" && isLost) hear("reset", {});
    if (kind === "pulse" || kind === "lost") isLost = kind === "lost";
    hear(kind, detail);
  }

  function share(kind, detail) {
    tabs.postMessage({ rank, kind, detail });
    take(kind, detail);
  }

  function open() {
    stream?.close();
    stream = new EventSource("v1/events?pulse=true");
    reopenAt = Date.now() + SILENCE_MS;
    stream.onopen = () => share("reset", {});
    stream.onerror = () => {
      stream.close();
      reopenAt = Date.now() + RETRY_MS;
      share("lost");
    };
    for (const kind of KINDS) {
      stream.addEventListener(kind, ({ data }) => {
        reopenAt = Date.now() + SILENCE_MS;
        share(kind, JSON.parse(data));
      });
    }
  }

  function tick() {
    const now = Date.now();
    if (!isLost && now - pulseAt > SILENCE_MS) take("lost");
    if (!isLeading && now >= leadAt) [isLeading, reopenAt] = [true, 0];
    if (!isLeading) return;
    tabs.postMessage({ rank, kind: "leading" });
    if (now >= reopenAt) open();
  }

  // Unless a leader is heard first. The wait differs from tab to tab, so that seldom two step in.
  function leadSoon() {
    const wait = ANSWER_MS * (1 + Math.random());
    leadAt = Date.now() + wait;
    setTimeout(tick, wait + 1);
  }

  function resign() {
    stream?.close();
    if (isLeading) tabs.postMessage({ rank, kind: "resigned" });
    [isLeading, leadAt] = [false, Date.now() + LEADER_MISSED_MS];
  }

  tabs.onmessage = ({ data }) => {
    if (data.kind === "joined") {
      if (isLeading) tabs.postMessage({ rank, kind: "leading", detail: Date.now() - pulseAt < RETRY_MS * 1.5 && pulse });
    } else if (data.kind === "resigned") {
      leadSoon();
    } else if (!isLeading || data.rank < rank) {
      stream?.close();
      [isLeading, leadAt] = [false, Date.now() + LEADER_MISSED_MS];
      if (data.kind !== "leading") take(data.kind, data.detail);
      else if (data.detail && !pulse) take("pulse", data.detail);
    }
  };
  addEventListener("pagehide", resign);
  addEventListener("offline", () => isLeading && open());
  document.addEventListener("freeze", resign);
  document.addEventListener("visibilitychange", tick);
  setInterval(tick, TICK_MS);
  tabs.postMessage({ rank, kind: "joined" });
  leadSoon();
}
