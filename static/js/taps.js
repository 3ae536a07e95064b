// A tap that records money loads the page again. The page stays as it was.
(() => {
  const KEY = "last tap";
  const path = location.pathname + location.search;
  let last = null;
  try {
    last = JSON.parse(sessionStorage.getItem(KEY));
    sessionStorage.removeItem(KEY);
  } catch {
    return;
  }
  if (last?.path !== path) last = null;

  document.addEventListener("submit", ({ target }) => {
    const unsent = [...document.querySelectorAll("input[id]")].filter((input) => input.value && input.form !== target);
    const typed = Object.fromEntries(unsent.map((input) => [input.id, input.value]));
    sessionStorage.setItem(KEY, JSON.stringify({ path, top: scrollY, typed }));
  });
  document.addEventListener("DOMContentLoaded", () => {
    for (const input of document.querySelectorAll("input[id]")) input.value ||= last?.typed[input.id] ?? "";
    if (last && !document.querySelector(".notice.error")) scrollTo(0, last.top);
  });
})();
