// Keeps a copy of this page as it stands, which the service worker shows on a reload with no network.
(async () => {
  const MOST_PAGES = 20;
  const { account, release } = document.documentElement.dataset;
  const { worker, offline, offlineScript } = document.currentScript.dataset;
  // Browsers offer these only over HTTPS and on localhost.
  if (!window.caches || !navigator.serviceWorker) return;
  navigator.serviceWorker.register(worker).catch(() => {});
  await keptSheetsCleared;

  const address = location.origin + location.pathname;
  const isStillThisAccount = () => remembered("account") === account;
  let work = Promise.resolve();
  let isGone = false;

  // One after another, so that the latest copy is the one that stays.
  function inCache(act) {
    work = work.then(async () => isStillThisAccount() && act(await caches.open(release))).catch(() => {});
  }

  async function keepFiles(cache) {
    const used = document.querySelectorAll("script[src], img[src], link[rel=stylesheet]");
    for (const url of [offline, offlineScript, ...[...used].map((each) => each.src ?? each.href)]) {
      if (!(await cache.match(url))) await cache.add(url);
    }
  }

  async function keepPage(cache) {
    if (isGone || "pinned" in document.getElementById("poll").dataset) return;
    const copy = document.documentElement.cloneNode(true);
    for (const passing of copy.querySelectorAll("[data-passing] > *, main > .notice[data-said], #elsewhere, #app-bar")) passing.remove();
    for (const open of copy.querySelectorAll("dialog[open]")) open.removeAttribute("open");
    // The Content-Security-Policy lets a script set a style, but not a page bring one.
    copy.removeAttribute("style");
    const headers = { Title: encodeURIComponent(document.title.replace(Unsent.IN_TITLE, "").replace(/ · [^·]*$/, "")) };
    await cache.put(address, new Response(`<!DOCTYPE html>${copy.outerHTML}`, { headers }));
  }

  async function dropOldest(cache) {
    const pages = (await cache.keys()).filter(({ url }) => url.includes("/games/"));
    for (const page of pages.slice(0, -MOST_PAGES)) await cache.delete(page);
  }

  for (const act of [keepPage, keepFiles, dropOldest]) inCache(act);
  document.addEventListener("live:swap", () => {
    isGone = false;
    inCache(keepPage);
  });
  document.addEventListener("live:gone", () => {
    isGone = true;
    inCache((cache) => cache.delete(address));
  });
})();
