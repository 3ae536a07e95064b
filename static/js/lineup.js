// A status belongs to its bowler, so it moves with them. Choosing someone who is in the lineup trades places.
(() => {
  const bowlers = [...document.querySelectorAll("select[name^=who_]")];
  const field = (select, prefix) => select.form.elements[select.name.replace("who_", prefix)];
  const before = new Map();
  const remember = () => bowlers.forEach((select) => before.set(select, select.value));

  function setStatus(select, status) {
    field(select, "how_").value = status;
    // Tells the server that this status is meant for the bowler beside it.
    field(select, "initial-how_").value = "";
  }

  document.addEventListener("change", ({ target }) => {
    if (!bowlers.includes(target)) return;
    const status = field(target, "how_").value;
    const other = target.value && bowlers.find((select) => select !== target && select.value === target.value);
    setStatus(target, other ? field(other, "how_").value : "1-10");
    if (other) {
      other.value = before.get(target);
      setStatus(other, status);
    }
    remember();
    if (target.value !== "new") return;
    document.getElementById("new-substitute").open = true;
    target.form.elements.new_name.focus();
  });
  // By then the browser has put back what was chosen before going Back.
  window.addEventListener("pageshow", remember);
  remember();
})();
