// Asks the server for each change to #live. It holds the request until there is one, if it can.
const Poll = (() => {
  const PAUSE_MS = 100;
  const BEAT_MS = 750;
  const RESTING_BEAT_MS = 15 * 1000;
  const REST_AFTER_MS = 10 * 60 * 1000;
  const TIMEOUT_MS = 5000;
  const HOLD_SECONDS = 20;
  // A browser has six connections to a site, for all of its windows, and a ball needs one.
  const MOST_HELD = 3;
  const CLAIM = `held:${Math.random()}`;

  const shown = () => document.getElementById("live").dataset;
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  let asking = new AbortController();
  let isHurried = false;
  let pressedAt = 0;

  function claimHold() {
    try {
      const others = Object.keys(localStorage).filter((key) => key.startsWith("held:") && key !== CLAIM);
      const lapsed = others.filter((key) => localStorage.getItem(key) < Date.now());
      lapsed.forEach((key) => localStorage.removeItem(key));
      if (others.length - lapsed.length >= MOST_HELD) return false;
      localStorage.setItem(CLAIM, Date.now() + HOLD_SECONDS * 1000 + TIMEOUT_MS);
      return true;
    } catch {
      return false;
    }
  }

  const dropClaim = () => forget(CLAIM);

  // True if the server had something new.
  async function ask() {
    const url = new URL(document.getElementById("poll").dataset.url, location.href);
    url.searchParams.set("seen", shown().revision);
    const swaps = Live.swaps;
    // Out of contact, any answer at all is news.
    const canWait = Live.isInContact && claimHold();
    const request = (asking = new AbortController());
    const timer = setTimeout(() => request.abort(), TIMEOUT_MS + (canWait ? HOLD_SECONDS * 1000 : 0));
    try {
      const headers = canWait ? { Prefer: `wait=${HOLD_SECONDS}` } : {};
      const response = await fetch(url, { headers, signal: request.signal, cache: "no-store" });
      const html = await response.text();
      const isNew = response.status === 200 && html.includes('id="live"');
      if (response.status === 404) {
        Live.setContact(false, "This link no longer works. Ask for a new one.");
        document.dispatchEvent(new Event("live:gone"));
      } else Live.setContact(isNew || response.status === 204);
      // A swap under a finger would swallow the tap, and a reply that an entry has overtaken is stale.
      while (isNew && Date.now() - pressedAt < 1000) await sleep(PAUSE_MS);
      if (isNew && !Live.isSending && swaps === Live.swaps) Live.show(html);
      return isNew;
    } catch {
      if (!isHurried) Live.setContact(false);
      return false;
    } finally {
      clearTimeout(timer);
      dropClaim();
    }
  }

  function beat() {
    return "over" in shown() && Date.now() - Live.changedAt > REST_AFTER_MS ? RESTING_BEAT_MS : BEAT_MS;
  }

  async function keepAsking() {
    for (;;) {
      while (document.hidden || Live.isSending) await sleep(PAUSE_MS);
      isHurried = false;
      const askedAt = Date.now();
      const wasNew = await ask();
      while (!isHurried && Date.now() - askedAt < (wasNew ? PAUSE_MS : beat())) await sleep(PAUSE_MS / 2);
    }
  }

  function now() {
    isHurried = true;
    asking.abort();
    dropClaim();
  }

  // Choosing a game's number holds the sheet on that game, until it is the one in play or something is entered.
  function unpin() {
    const { dataset } = document.getElementById("poll");
    if (!("pinned" in dataset)) return;
    delete dataset.pinned;
    const without = (address) => address.replace(/game=\d+&?/, "").replace(/[?&]$/, "");
    dataset.url = without(dataset.url);
    history.replaceState(null, "", without(location.href));
    for (const link of document.querySelectorAll("a[data-pinned]")) link.href = without(link.href);
    now();
  }

  for (const type of ["DOMContentLoaded", "live:swap"]) document.addEventListener(type, () => "inPlay" in shown() && unpin());
  document.addEventListener("pointerdown", (event) => {
    if (event.target.closest("#live :is(a, button, label)")) pressedAt = Date.now();
  });
  for (const type of ["click", "pointercancel"]) document.addEventListener(type, () => (pressedAt = 0));
  document.addEventListener("visibilitychange", now);
  for (const type of ["online", "offline", "pagehide"]) window.addEventListener(type, now);
  // Once the other scripts are listening.
  document.addEventListener("DOMContentLoaded", keepAsking);

  return { now, unpin };
})();
