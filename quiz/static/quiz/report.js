// What the server does for a report, when there is no network.

// The thanks are one stored page for all cards. Only the address tells which pack's question it was.
document.getElementById("back-to-the-card")?.setAttribute("href", `../${location.search}`);

// A report of nothing but spaces is refused.
document.addEventListener("submit", (event) => {
  const message = event.target instanceof Element && event.target.querySelector(".report textarea");
  if (!(message instanceof HTMLTextAreaElement)) return;
  message.value = message.value.trim();
  if (!message.reportValidity()) event.preventDefault();
});
