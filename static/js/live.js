// Shows each new version of the element #live, and says what changed.
const Live = (() => {
  const byId = (id) => document.getElementById(id);
  const changedAt = Date.now() - 1000 * (byId("live").dataset.idle ?? 0);
  const live = { isInContact: true, isSending: false, swaps: 0, changedAt };

  let before = null;

  // Only a secure page can be kept for a reload with no network.
  const LOST = `Lost contact. Trying again…${window.caches ? "" : " Do not reload the page."}`;

  live.setContact = (isInContact, message = LOST) => {
    const notice = byId("contact");
    notice.hidden = isInContact;
    if (notice.textContent !== message) notice.textContent = message;
    if (live.isInContact === isInContact) return;
    live.isInContact = isInContact;
    document.dispatchEvent(new Event("live:change"));
  };

  live.show = (html) => {
    remember();
    htmx.swap("#live", html, { swapStyle: "outerHTML", settleDelay: 0 });
    settle();
  };

  // A swap replaces every control, so the one in focus is known by its selector.
  live.focused = () => {
    const focused = document.activeElement;
    if (focused.matches("#live [id]")) return `#${focused.id}`;
    return focused.matches("#live .frame") ? `#${focused.form.id} [value="${focused.value}"]` : null;
  };

  live.focus = (selector) => {
    if (selector) document.querySelector(selector)?.focus({ preventScroll: true });
  };

  const sides = () => [...document.querySelectorAll("#live [data-side]")];

  function remember() {
    before = {
      sides: sides().map((side) => ({ ...side.dataset, scroll: side.querySelector(".lines")?.scrollLeft })),
      frame: live.focused(),
    };
  }

  function settle() {
    live.swaps += 1;
    live.changedAt = Date.now();
    live.focus(before.frame);
    sides().forEach((side, index) => {
      const was = before.sides[index] ?? {};
      const { latest, turn, cheer } = side.dataset;
      side.querySelector(".lines")?.scrollTo(was.scroll ?? 0, 0);
      if (latest === was.latest && turn === was.turn) return;
      announce(`${latest} ${turn}. ${byId("live").dataset.result}`);
      if (cheer && cheer !== was.cheer) celebrate(cheer);
    });
    for (const type of ["live:swap", "live:change"]) document.dispatchEvent(new Event(type));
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

  return live;
})();
