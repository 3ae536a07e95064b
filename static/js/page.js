// Behaviour that any page can ask for with a data attribute.
document.documentElement.classList.add("js");

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) window.print();
  event.target.closest("[data-select]")?.select();
});
