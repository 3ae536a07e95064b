// Behaviour that any page can ask for with a data attribute.
document.documentElement.classList.add("js");

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) window.print();
  event.target.closest("[data-select]")?.select();
});

// A refresh would take the keyboard's focus away from whoever is reading.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.matches("[data-unless-in-use]:has(:focus-visible)")) detail.shouldSwap = false;
});
