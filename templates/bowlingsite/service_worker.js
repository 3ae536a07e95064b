// Shows the copy of a sheet that keep.js has kept, when the network gives no answer. It touches no entry.
// Each release has its own cache, and this file differs with it, so a browser replaces both.
const RELEASE = "{{ release }}";
const OFFLINE = "{% url 'offline' %}";
const PATIENCE_MS = 5000;
const SERVER_IS_DOWN = [502, 503, 504];

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("activate", (event) => {
  const dropOthers = async () => {
    for (const name of await caches.keys()) if (name !== RELEASE) await caches.delete(name);
    await self.clients.claim();
  };
  event.waitUntil(dropOthers());
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (new URL(request.url).searchParams.get("v") === RELEASE) event.respondWith(file(request));
});

const kept = (request) => caches.match(request, { cacheName: RELEASE, ignoreVary: true }).catch(() => undefined);

async function file(request) {
  return (await kept(request)) ?? fetch(request);
}

async function page(request) {
  const { origin, pathname } = new URL(request.url);
  const asked = fetch(request);
  const [copy, offline] = await Promise.all([kept(origin + pathname), kept(OFFLINE)]);
  if (!offline) return asked;
  if (!copy) return asked.catch(() => offline);

  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const reply = await Promise.race([asked.catch(() => undefined), patience]);
  if ([403, 404].includes(reply?.status)) await (await caches.open(RELEASE)).delete(origin + pathname);
  if (reply && !SERVER_IS_DOWN.includes(reply.status)) return reply;
  const headers = ["Content-Type", "Content-Security-Policy"].map((name) => [name, offline.headers.get(name)]);
  return new Response(copy.body, { headers });
}
