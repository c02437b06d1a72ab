// What an editor has typed and not saved, kept in this browser by desk and picture.

import { session } from "../../api.js";
import { notice } from "../../dom.js";
import { keyOf } from "./parts.js";

const PREFIX = "draft ";
const MOST = 200;
const nameOf = (photo) => `${PREFIX}${JSON.stringify(session.desk)} ${keyOf(photo)}`;

function read(name) {
  try {
    return JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

export const draftOf = (photo) => read(nameOf(photo));
export const dropDraft = (photo) => localStorage.removeItem(nameOf(photo));

export function keepDraft(photo, draft) {
  const names = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
  if (names.length > MOST) localStorage.removeItem(names.reduce((a, b) => (read(a)?.time <= read(b)?.time ? a : b)));
  try {
    localStorage.setItem(nameOf(photo), JSON.stringify({ ...draft, time: Date.now() }));
  } catch {
    notice("This browser cannot keep your draft. Save it before you move on.", "bad");
  }
}
