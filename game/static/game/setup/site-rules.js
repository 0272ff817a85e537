// The rules that the site's owner has set, which come with the page.

import { part } from "../../quiz/elements.js";

/** @type {import("../engine/rules.js").Rules} */
export const siteRules = JSON.parse(part("#site-rules").textContent ?? "");
