// Keeps the element #live up to date, and says what changed. htmx does the polling.
const Live = (() => {
  const REST_AFTER_MS = 10 * 60 * 1000;
  const RESTING_POLL_MS = 15 * 1000;
  const byId = (id) => document.getElementById(id);
  const poll = byId("poll");
  const live = { isInContact: true, isSending: false };

  let changedAt = Date.now() - 1000 * (byId("live").dataset.idle ?? 0);
  let askedAt = 0;
  let swaps = 0;
  let swapsWhenAsked = 0;
  let pressedAt = 0;
  let before = null;

  live.setContact = (isInContact, message = "Lost contact. Trying again…") => {
    const notice = byId("contact");
    notice.hidden = isInContact;
    if (notice.textContent !== message) notice.textContent = message;
    if (live.isInContact === isInContact) return;
    live.isInContact = isInContact;
    document.dispatchEvent(new Event("live:change"));
  };

  live.refresh = () => {
    askedAt = 0;
    htmx.trigger(poll, "refresh");
  };

  live.show = (html) => {
    remember();
    htmx.swap("#live", html, { swapStyle: "outerHTML", settleDelay: 0 });
    settle();
  };

  // A swap replaces every frame's button, so the one in focus is known by its selector.
  live.focusedFrame = () => {
    const focused = document.activeElement;
    return focused.matches("#live .frame") ? `#${focused.form.id} [value="${focused.value}"]` : null;
  };

  live.focusFrame = (selector) => {
    if (selector) document.querySelector(selector)?.focus({ preventScroll: true });
  };

  const sides = () => [...document.querySelectorAll("#live [data-side]")];

  function remember() {
    before = {
      sides: sides().map((side) => ({ ...side.dataset, scroll: side.querySelector(".lines")?.scrollLeft })),
      frame: live.focusedFrame(),
    };
  }

  function settle() {
    swaps += 1;
    changedAt = Date.now();
    live.focusFrame(before.frame);
    sides().forEach((side, index) => {
      const was = before.sides[index] ?? {};
      const { latest, turn, cheer } = side.dataset;
      side.querySelector(".lines")?.scrollTo(was.scroll ?? 0, 0);
      if (latest === was.latest && turn === was.turn) return;
      announce(`${latest} ${turn}. ${byId("live").dataset.result}`);
      if (cheer && cheer !== was.cheer) celebrate(cheer);
    });
    document.dispatchEvent(new Event("live:change"));
  }

  function paragraph(text) {
    return Object.assign(document.createElement("p"), { textContent: text });
  }

  function announce(text) {
    const log = byId("announcer");
    log.append(paragraph(text));
    if (log.children.length > 5) log.firstChild.remove();
  }

  function celebrate(text) {
    const banner = paragraph(text);
    byId("cheer").replaceChildren(banner);
    announce(text);
    setTimeout(() => banner.remove(), 2500);
  }

  poll.addEventListener("htmx:configRequest", (event) => {
    const isResting = "over" in byId("live").dataset && Date.now() - changedAt > REST_AFTER_MS;
    if (document.hidden || live.isSending || (isResting && Date.now() - askedAt < RESTING_POLL_MS)) {
      return event.preventDefault();
    }
    askedAt = Date.now();
    swapsWhenAsked = swaps;
    event.detail.parameters.seen = byId("live").dataset.revision;
  });

  document.addEventListener("htmx:beforeSwap", (event) => {
    if (event.detail.requestConfig.elt !== poll || !event.detail.shouldSwap) return;
    // A reply that an entry has overtaken is stale, and a swap under a finger would swallow the tap.
    const isStale = live.isSending || swaps !== swapsWhenAsked;
    const isOurs = event.detail.serverResponse.includes('id="live"');
    event.detail.shouldSwap = isOurs && !isStale && Date.now() - pressedAt > 1000;
    if (event.detail.shouldSwap) remember();
  });
  document.addEventListener("htmx:afterSwap", (event) => {
    if (event.detail.requestConfig?.elt === poll) settle();
  });

  poll.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
    if (xhr.status === 404) live.setContact(false, "This link no longer works. Ask for a new one.");
    else live.setContact(xhr.status === 204 || (xhr.status === 200 && xhr.response.includes('id="live"')));
  });

  document.addEventListener("pointerdown", (event) => {
    if (event.target.closest("#live :is(a, button)")) pressedAt = Date.now();
  });
  for (const type of ["click", "pointercancel"]) document.addEventListener(type, () => (pressedAt = 0));
  document.addEventListener("visibilitychange", live.refresh);
  window.addEventListener("online", live.refresh);

  return live;
})();
