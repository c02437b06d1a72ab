import { el } from "../dom.js";

export const threadsView = () => el("div");
