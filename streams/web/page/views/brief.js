import { el } from "../dom.js";

export const briefView = () => el("div");
