import { el } from "./dom.js";

export const timeline = () => el("div");
