// Sends the form without leaving it, so that a network that fails costs nobody their entries.

import { deadline } from "../../quiz/deadline.js";
import { html, part } from "../elements.js";
import { form } from "./fields.js";

const PATIENCE = 10_000;
// The second half of a double tap must not save what the server has just put up for checking.
const TIME_TO_LOOK = 700;
const refusal = part("#refusal");
let isSaving = false;

/**
 * Goes where the server leads, after the form's event `saved`. Else it says why not.
 * @returns {Promise<Document | null>} The server's page, if that has the form again.
 */
export async function save() {
  if (isSaving) return null;
  setSaving(true);
  const body = new URLSearchParams();
  for (const [name, value] of new FormData(form)) body.append(name, String(value));
  let page = null;
  try {
    const reply = await fetch(form.action, { method: "POST", body, signal: deadline(PATIENCE) });
    if (reply.redirected) {
      form.dispatchEvent(new Event("saved"));
      location.assign(reply.url);
      return null;
    }
    page = new DOMParser().parseFromString(await reply.text(), "text/html");
  } catch {
    // Said below.
  }
  const reasons = page?.querySelector("#refusal");
  if (reasons) {
    setTimeout(setSaving, TIME_TO_LOOK, false);
    showRefusal(...reasons.childNodes);
    return page;
  }
  setSaving(false);
  refuse(page?.querySelector("main h1 + p")?.textContent ?? refusal.dataset.unreachable);
  return null;
}

/** Says at the top of the form that nothing was saved. */
export function refuse(reason = refusal.dataset.invalid ?? "") {
  showRefusal(html("p", { class: "problem", role: "alert" }, reason));
}

/** @param {Node[]} reasons */
function showRefusal(...reasons) {
  refusal.replaceChildren(...reasons);
  refusal.focus();
}

/** @param {boolean} value */
function setSaving(value) {
  isSaving = value;
  form.classList.toggle("saving", value);
}

// The back button may restore the page as it was left, in the middle of saving.
addEventListener("pageshow", () => setSaving(false));
