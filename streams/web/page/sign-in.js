// Signing in and out. The cookie is the browser's, so either holds for every tab at once.

import { news, request } from "./api.js";
import { fill, notice } from "./dom.js";

// A header carries Latin-1 only, and a word processor puts dashes and quotes in that are not.
const UNSENDABLE = /[^\x20-\x7e\xa0-\xff]/u;

function faultOf(token) {
  const [odd] = token.match(UNSENDABLE) ?? [];
  if (!odd) return token ? "" : "Type the token.";
  const code = `U+${odd.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
  const shown = /\p{C}|\p{Z}/u.test(odd) ? "an invisible character" : `“${odd}”`;
  const advice = /\p{Pd}/u.test(odd) ? "Was it a plain hyphen (-)?" : "Copy it again, from plain text.";
  return `The token has ${shown} (${code}) as its character ${[...token].indexOf(odd) + 1}, which a browser cannot send. ${advice}`;
}

export function offerSignIn() {
  const dialog = document.getElementById("sign-in");
  const signOut = document.getElementById("sign-out");
  const tabs = new BroadcastChannel(`wirelens session ${location.pathname}`);
  const say = (fault) => fill(dialog.querySelector(".fault"), fault);
  const ask = () => dialog.open || dialog.showModal();

  function reloadAll() {
    tabs.postMessage("changed");
    location.reload();
  }

  dialog.querySelector("form").onsubmit = (event) => {
    event.preventDefault();
    const token = event.target.token.value.trim();
    if (faultOf(token)) return say(faultOf(token));
    const headers = { Authorization: `Bearer ${token}` };
    request("v1/session", { method: "POST", headers }).then(reloadAll, (error) => say(error.status === 401 ? "That is not the token." : error.message));
  };
  dialog.onclose = ask; // nothing behind it works without the token
  signOut.onclick = () => request("v1/session", { method: "DELETE" }).then(reloadAll, (error) => notice(`You are still signed in: ${error.message}`, "bad"));
  tabs.onmessage = () => location.reload();
  news.addEventListener("locked", ask);
  news.addEventListener("pulse", ({ detail }) => (signOut.hidden = !detail.has_token));
}
