// Entries wait here, in order, until the server confirms each. It knows no scoring rules: every entry
// names the one that it follows, and the server decides whose ball it is.
class EntryQueue {
  static RETRY_MS = 1000;
  static TIMEOUT_MS = 8000;
  static sending = Promise.resolve();

  #memory = [];
  #isStorageUsable = true;
  #isRunning = false;
  message = "";

  constructor(form, onChange) {
    this.url = form.getAttribute("action");
    this.form = form;
    this.onChange = onChange;
    window.addEventListener("storage", onChange);
  }

  // Read afresh each time, as another tab may share the queue. Both may send an entry: it is stored once.
  get entries() {
    try {
      if (this.#isStorageUsable) this.#memory = JSON.parse(localStorage.getItem(this.url)) ?? [];
    } catch {
      this.#isStorageUsable = false;
    }
    return this.#memory;
  }

  #update(change) {
    this.#memory = change(this.entries);
    try {
      if (this.#memory.length) localStorage.setItem(this.url, JSON.stringify(this.#memory));
      else localStorage.removeItem(this.url);
    } catch {
      this.#isStorageUsable = false;
    }
    this.onChange();
  }

  #mark(id, fields) {
    this.#update((entries) => entries.map((entry) => (entry.id === id ? { ...entry, ...fields } : entry)));
  }

  static #chain(entries, key, head, fields = {}) {
    const bytes = crypto.getRandomValues(new Uint8Array(12));
    const id = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    return [...entries, { id, follows: entries.at(-1)?.id ?? head, key, ...fields }];
  }

  add(key, head) {
    this.message = "";
    this.#update((entries) => {
      const last = entries.at(-1);
      // A waiting ball that cannot have reached the server is simply taken back.
      const isTakenBack = key === "undo" && last && last.key !== "undo" && (last.refusal || !last.wasSent);
      if (isTakenBack && (entries[0].refusal || !Live.isInContact)) return entries.slice(0, -1);
      return EntryQueue.#chain(entries, key, head, { hasWaited: !Live.isInContact });
    });
    this.run();
  }

  // After a refusal: go on from the sheet as it is now. `key` replaces the refused one, or for "next" precedes it.
  resume(key, head) {
    this.#update(([refused, ...rest]) => {
      const before = key === "next" ? EntryQueue.#chain([], key, head) : [];
      const fields = { id: refused.id, hasWaited: true };
      return [...EntryQueue.#chain(before, (key !== "next" && key) || refused.key, head, fields), ...rest];
    });
    this.run();
  }

  // Sends what an earlier visit left behind.
  start() {
    this.#markAllWaiting();
    this.run();
  }

  #markAllWaiting() {
    this.#update((entries) => entries.map((entry) => ({ ...entry, hasWaited: true })));
  }

  drop(count) {
    const refusal = "Check the sheet before sending the rest.";
    this.#update((entries) => entries.slice(count).map((entry, index) => (index ? entry : { ...entry, refusal })));
  }

  async run() {
    if (this.#isRunning) return;
    this.#isRunning = true;
    for (let entry; (entry = this.entries[0]) && !entry.refusal; ) {
      // One request at a time across both teams, so that sheets are shown in the order they were made.
      EntryQueue.sending = EntryQueue.sending.then(() => this.#send(entry)).catch(() => false);
      if (await EntryQueue.sending) continue;
      Live.setContact(false);
      this.#markAllWaiting();
      await new Promise((resolve) => setTimeout(resolve, EntryQueue.RETRY_MS));
    }
    this.#isRunning = false;
  }

  // True once the server has answered for this entry, either way.
  async #send({ id, follows, key }) {
    if (this.entries[0]?.id !== id) return true;
    this.#mark(id, { wasSent: true });
    Live.isSending = true;
    try {
      const token = document.cookie.match(/csrftoken=(\w+)/)?.[1] ?? this.form.csrfmiddlewaretoken.value;
      const response = await fetch(this.url, {
        method: "POST",
        headers: { "HX-Request": "true", "X-CSRFToken": token },
        body: new URLSearchParams({ id, follows, key }),
        signal: AbortSignal.timeout?.(EntryQueue.TIMEOUT_MS),
      });
      if ([400, 403, 404].includes(response.status)) {
        const refusal = "This sheet is gone, or this browser may no longer score here. Ask for a new link.";
        this.#mark(id, { refusal });
        return true;
      }
      if (response.headers.get("Entry-Id") !== id) return false;
      const html = await response.text();
      Live.setContact(true);
      Live.show(html);
      this.#answered(id, document.getElementById("live").dataset.message);
      return true;
    } finally {
      Live.isSending = false;
    }
  }

  #answered(id, refusal) {
    const entries = this.entries;
    // A lone refused key press is still fresh in mind. One that waited, or has others behind it, is held.
    if (refusal && (entries.length > 1 || entries[0]?.hasWaited)) return this.#mark(id, { refusal });
    this.message = refusal;
    this.#update((each) => each.filter((entry) => entry.id !== id));
  }
}

// Entries outlive the right to score, as when a match is closed. They are then shown, not lost unseen.
try {
  const notice = document.getElementById("stranded");
  for (const [url, entries] of Object.entries(localStorage)) {
    if (!url.startsWith(notice.dataset.sheet) || document.querySelector(`form[action="${url}"]`)) continue;
    notice.append(` ${JSON.parse(entries).map(({ key }) => key.toUpperCase()).join(" ")}`);
    notice.hidden = false;
  }
} catch {
  // A browser with no storage has kept nothing.
}
