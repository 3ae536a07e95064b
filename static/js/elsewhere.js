// Entries are sent only by their own page, so other pages say that they are waiting.
try {
  const notice = document.getElementById("elsewhere");
  const pageOf = (url) => url.replace(/(sides\/\d+\/)?entries\/$/, "");
  const url = Object.keys(localStorage).find((key) => key.endsWith("/entries/") && pageOf(key) !== location.pathname);
  if (url) {
    const labels = JSON.parse(localStorage.getItem(url)).map(({ key, label }) => label ?? key.toUpperCase());
    notice.querySelector(".entries").textContent = labels.join("; ");
    notice.querySelector("a").href = pageOf(url);
    notice.querySelector("button").addEventListener("click", () => {
      if (!confirm("Discard these entries for good?")) return;
      localStorage.removeItem(url);
      location.reload();
    });
    notice.hidden = false;
  }
} catch {
  // A browser with no storage has kept nothing.
}
