// Sends a form as it is filled in, and takes the parts marked data-live from the server's reply.

import { save } from "./setup/saving.js";

export const form = document.querySelector("form.setup");
let pending;

function request() {
  const fields = [...new FormData(form)];
  return [location.pathname + location.search, { method: "POST", body: new URLSearchParams([...fields, ["redraw", "1"]]) }];
}

function adopt(page) {
  const focused = document.activeElement.id;
  for (const part of form.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (part.isEqualNode(fresh)) continue;
    part.replaceChildren(...fresh.childNodes);
  }
  for (const field of form.querySelectorAll("input[id], select[id]")) {
    field.ariaInvalid = page.getElementById(field.id)?.getAttribute("aria-invalid");
  }
  document.querySelector(".languages").replaceWith(page.querySelector(".languages"));
  document.getElementById(focused)?.focus({ preventScroll: true });
}

export async function redraw() {
  pending?.abort();
  const { signal } = (pending = new AbortController());
  const [url, options] = request();
  const offline = form.querySelector(".offline");
  form.ariaBusy = "true";
  try {
    const response = await fetch(url, { ...options, signal });
    if (!response.ok) throw new Error(response.statusText);
    adopt(new DOMParser().parseFromString(await response.text(), "text/html"));
    offline.hidden = true;
    form.dispatchEvent(new Event("redrawn"));
  } catch {
    if (signal.aborted) return;
    offline.hidden = false;
  }
  form.ariaBusy = null;
}

form.addEventListener("input", ({ target }) => target.matches("[type=text], [data-scripted] *") || redraw());
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const page = await save();
  if (page) adopt(page);
});
addEventListener("online", redraw);
for (const part of form.querySelectorAll("[data-scripted]")) part.hidden = false;
for (const part of form.querySelectorAll("[data-unscripted]")) part.hidden = true;
