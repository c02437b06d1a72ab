import { el } from "../dom.js";

export const receiversView = () => el("div");
