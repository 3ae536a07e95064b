// Whoever is put in an absentee's position has come to bowl, and a new substitute needs a name.
document.addEventListener("change", ({ target }) => {
  if (!target.name.startsWith("who_")) return;
  const status = target.form.elements[target.name.replace("who_", "how_")];
  if (status.value === "absent") status.value = "1-10";
  if (target.value !== "new") return;
  document.getElementById("new-substitute").open = true;
  target.form.elements.new_name.focus();
});
