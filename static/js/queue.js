// Entries wait here, in order, until the server confirms each. It knows no scoring rules: every entry
// names the one that it follows, and the server decides what it means.
class EntryQueue {
  static RETRY_MS = 1000;
  static TIMEOUT_MS = 8000;
  static SLOW_MS = 1000;
  static sending = Promise.resolve();

  #memory = [];
  #isStorageUsable = true;
  #isRunning = false;
  // Why the last entry was refused, if it was not held.
  message = "";

  constructor(url, onChange) {
    this.url = url;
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

  // Whether entries have waited long enough for anyone to notice.
  get isWaiting() {
    const [first] = this.entries;
    const isSlow = Date.now() - first?.at >= EntryQueue.SLOW_MS;
    return Boolean(first && (first.refusal || first.hasWaited || isSlow || !Live.isInContact));
  }

  update(change) {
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
    this.update((entries) => entries.map((entry) => (entry.id === id ? { ...entry, ...fields } : entry)));
  }

  // An entry has a `key`, and may have a `label` for people and further fields to send, in `also`.
  static chain(entries, head, entry) {
    const bytes = crypto.getRandomValues(new Uint8Array(12));
    const id = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    return [...entries, { id, follows: entries.at(-1)?.id ?? head, at: Date.now(), ...entry }];
  }

  add(head, entry) {
    this.message = "";
    this.update((entries) => EntryQueue.chain(entries, head, { ...entry, hasWaited: !Live.isInContact }));
    setTimeout(this.onChange, EntryQueue.SLOW_MS);
    this.run();
  }

  // Sends what an earlier visit left behind.
  start() {
    this.#markAllWaiting();
    this.run();
  }

  #markAllWaiting() {
    this.update((entries) => entries.map((entry) => ({ ...entry, hasWaited: true })));
  }

  // An entry can be stored though its reply never came. Rejects if the server cannot be asked.
  async dropStored() {
    const sent = this.entries.filter(({ wasSent }) => wasSent).map(({ id }) => ["id", id]);
    if (!sent.length) return;
    const url = `${document.getElementById("stranded").dataset.url}?${new URLSearchParams(sent)}`;
    const { stored } = await (await fetch(url, { signal: AbortSignal.timeout?.(EntryQueue.TIMEOUT_MS) })).json();
    this.update((entries) => entries.filter(({ id }) => !stored.includes(id)));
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
  async #send({ id, follows, key, also }) {
    if (this.entries[0]?.id !== id) return true;
    this.#mark(id, { wasSent: true });
    Live.isSending = true;
    try {
      const token = document.cookie.match(/csrftoken=(\w+)/)?.[1] ?? document.querySelector("[name=csrfmiddlewaretoken]").value;
      const response = await fetch(this.url, {
        method: "POST",
        headers: { "HX-Request": "true", "X-CSRFToken": token },
        body: new URLSearchParams({ id, follows, key, ...also }),
        signal: AbortSignal.timeout?.(EntryQueue.TIMEOUT_MS),
      });
      if ([400, 403, 404].includes(response.status)) {
        await this.dropStored();
        this.#mark(id, { refusal: "This sheet is gone, or this browser may no longer score here. Ask for a new link." });
        return true;
      }
      if (response.headers.get("Entry-Id") !== id) return false;
      const html = await response.text();
      Live.setContact(true);
      Live.show(html);
      this.#answered(id, document.getElementById("live").dataset);
      return true;
    } finally {
      Live.isSending = false;
    }
  }

  // Whether the first of these, which was refused, stays until someone chooses what becomes of it.
  isHeld() {
    return true;
  }

  #answered(id, { message: refusal, question }) {
    if (refusal && this.isHeld(this.entries)) return this.#mark(id, { refusal, question });
    this.message = refusal;
    this.update((each) => each.filter((entry) => entry.id !== id));
  }
}
