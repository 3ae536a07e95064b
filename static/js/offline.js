// Lists the sheets that keep.js has kept, the latest first.
document.getElementById("again").addEventListener("click", () => location.reload());

(async () => {
  const section = document.getElementById("kept");
  const cache = await caches.open(document.documentElement.dataset.release);
  for (const request of await cache.keys()) {
    const title = (await cache.match(request))?.headers.get("Title");
    if (!title) continue;
    const item = document.createElement("li");
    item.append(Object.assign(document.createElement("a"), { href: request.url, textContent: decodeURIComponent(title) }));
    section.querySelector("ul").prepend(item);
    section.hidden = false;
  }
})().catch(() => {});
