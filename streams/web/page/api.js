// The HTTP routes and the event stream, for the desk that is chosen.

export const session = { desk: localStorage.getItem("desk") ?? "default" };
export const news = new EventTarget();
const EVENTS = ["captions", "relations", "alerts", "breaking", "threads", "rejected", "stories", "feedback", "acknowledged", "verdicts", "watches"];

export function queryOf(parameters) {
  const query = new URLSearchParams();
  for (const [name, values] of Object.entries(parameters)) {
    for (const value of [values].flat()) if (value !== "" && value != null) query.append(name, value);
  }
  return query;
}

export const address = (route, parameters = {}) => `v1/${route}?${queryOf({ desk: session.desk, ...parameters })}`;

export async function request(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The server does not answer.");
  });
  if (response.status === 401) news.dispatchEvent(new Event("locked"));
  if (!response.ok) {
    const answer = await response.json().catch(() => ({}));
    throw Object.assign(new Error(answer.detail ?? response.statusText), { status: response.status });
  }
  return response;
}

export const get = async (route, parameters) => (await request(address(route, parameters))).json();

export async function page(route, parameters) {
  const response = await request(address(route, parameters));
  return { items: await response.json(), older: response.headers.get("Link")?.match(/before=(\d+)/)[1] };
}

export function send(route, body, method = "POST") {
  const headers = { "Content-Type": "application/json" };
  return request(`v1/${route}`, { method, headers, body: JSON.stringify({ ...body, desk: session.desk }) });
}

// Until the signal ends the view. "reset" means that events may have been missed.
export function on(kinds, signal, listener) {
  for (const kind of [...kinds, "reset"]) news.addEventListener(kind, listener, { signal });
}

export function connect(report) {
  const stream = new EventSource("v1/events");
  stream.onopen = () => {
    report(true);
    news.dispatchEvent(new CustomEvent("reset"));
  };
  stream.onerror = () => {
    report(false);
    stream.close();
    setTimeout(() => connect(report), 2000);
  };
  for (const kind of [...EVENTS, "reset"]) {
    stream.addEventListener(kind, ({ data }) => news.dispatchEvent(new CustomEvent(kind, { detail: JSON.parse(data) })));
  }
}
