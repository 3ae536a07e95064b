// Behaviour that any page can ask for with a data attribute, and what its other scripts share.
document.documentElement.classList.add("js");

// Gives what this browser has kept under a name, after keeping `value` if there is one.
function remembered(name, value) {
  try {
    if (value) localStorage.setItem(name, value);
    return localStorage.getItem(name);
  } catch {
    return value;
  }
}

function forget(name) {
  try {
    localStorage.removeItem(name);
  } catch {
    // A browser with no storage has kept nothing.
  }
}

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Sheets are kept for use with no network (see keep.js). They go when anyone signs in or out.
const keptSheetsCleared = (async () => {
  const { account } = document.documentElement.dataset;
  if (!account || !window.caches || remembered("account") === account) return;
  remembered("account", account);
  for (const name of await caches.keys()) await caches.delete(name);
})().catch(() => {});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) window.print();
  event.target.closest("[data-select]")?.select();
});

// A refresh would take the keyboard's focus away from whoever is reading.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.matches("[data-unless-in-use]:has(:focus-visible)")) detail.shouldSwap = false;
});

// What a reader has opened stays open through a refresh.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const opened = [...detail.target.querySelectorAll("[data-stays-open][open]")].map((each) => each.id);
  if (!opened.length || !detail.shouldSwap) return;
  const reopen = () => opened.forEach((id) => document.getElementById(id)?.setAttribute("open", ""));
  document.addEventListener("htmx:afterSettle", reopen, { once: true });
});

// After the first time, this is asked for only while someone can see it.
document.addEventListener("htmx:beforeRequest", (event) => {
  const part = event.detail.elt;
  if (!part.matches("[data-while-in-view]")) return;
  const { top, bottom } = part.getBoundingClientRect();
  if ("asked" in part.dataset && (document.hidden || top > innerHeight || bottom < 0)) event.preventDefault();
  part.dataset.asked = "";
});

// In a row of tabs that scrolls, the one that is lit starts in view.
for (const tab of document.querySelectorAll("nav > [aria-current]")) {
  const row = tab.parentElement;
  const beyond = tab.getBoundingClientRect().right - row.getBoundingClientRect().right;
  if (beyond > 0) row.scrollLeft += beyond + row.clientWidth / 3;
}
