// The server cannot report how far it has got, so the bar only shows that a form is being worked on.
document.addEventListener("submit", (event) => {
  event.target.querySelector("[data-working]")?.removeAttribute("hidden");
});

// The back button can bring the page back just as it was left.
window.addEventListener("pageshow", () => {
  for (const indicator of document.querySelectorAll("[data-working]")) indicator.hidden = true;
});
