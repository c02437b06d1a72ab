// The HTTP routes and the server's events, for the desk that is chosen.

export const session = { desk: localStorage.getItem("desk") ?? "default" };
export const news = new EventTarget();
// On a dead network a read may never end, and would keep one of the browser's six connections.
const READ_MS = 60_000;

export function queryOf(parameters) {
  const query = new URLSearchParams();
  for (const [name, values] of Object.entries(parameters)) {
    for (const value of [values].flat()) if (value !== "" && value != null) query.append(name, value);
  }
  return query;
}

export const address = (route, parameters = {}) => `v1/${route}?${queryOf({ desk: session.desk, ...parameters })}`;

export async function request(url, options) {
  const response = await fetch(url, options ?? { signal: AbortSignal.timeout(READ_MS) }).catch(() => {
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
