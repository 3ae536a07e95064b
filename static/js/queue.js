// Entries wait here, in order, until the server confirms each. It knows no scoring rules: every entry
// says what it was shown to be for, and the server decides whether that still holds.
class EntryQueue {
  static RETRY_MS = 1000;
  static TIMEOUT_MS = 8000;
  static SLOW_MS = 1000;
  static sending = Promise.resolve();

  #memory = [];
  #dropped = [];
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
    document.dispatchEvent(new Event("queue:change"));
  }

  // What was dropped can be put back until something else is entered.
  get dropped() {
    return this.#isStorageUsable ? JSON.parse(remembered(`${this.url}dropped`) ?? "[]") : this.#dropped;
  }

  set dropped(entries) {
    this.#dropped = entries;
    if (entries.length) remembered(`${this.url}dropped`, JSON.stringify(entries));
    else forget(`${this.url}dropped`);
  }

  // `change` is made to the entry that is then first.
  drop(count, change = {}) {
    this.dropped = [...this.dropped, ...this.entries.slice(0, count)];
    this.update((entries) => entries.slice(count).map((entry, index) => (index ? entry : { ...entry, ...change })));
  }

  putBack() {
    const { dropped } = this;
    this.update((entries) => [...dropped, ...entries]);
    this.forgetDropped();
  }

  forgetDropped() {
    this.dropped = [];
    this.onChange();
  }

  // Keeps the notice of lanes/dropped.html up to date, and answers its buttons.
  offerToPutBack(notice) {
    const { dropped } = this;
    notice.hidden = !dropped.length;
    setText(notice.querySelector("span"), dropped.length ? `Dropped ${Unsent.list(dropped)}` : "");
    notice.querySelector("[data-dropped=back]").onclick = () => this.putBack();
    notice.querySelector("[data-dropped=forget]").onclick = () => this.forgetDropped();
  }

  #mark(id, fields) {
    this.update((entries) => entries.map((entry) => (entry.id === id ? { ...entry, ...fields } : entry)));
  }

  // An entry has a `key`, and may have a `label` and `whose` for people, and further fields to send in `also`.
  // One with a `doubt` is held with that question, should it have to wait.
  static chain(entries, head, entry) {
    const bytes = crypto.getRandomValues(new Uint8Array(12));
    const id = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    return [...entries, { id, follows: entries.at(-1)?.id ?? head, at: Date.now(), ...entry }];
  }

  add(head, entry) {
    this.message = "";
    this.dropped = [];
    this.update((entries) => EntryQueue.chain(entries, head, { ...entry, hasWaited: !Live.isInContact }));
    setTimeout(this.onChange, EntryQueue.SLOW_MS);
    this.run();
  }

  // Sends what an earlier visit left behind.
  start() {
    Leaving.watch(this);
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
  async #send({ id }) {
    if (this.entries[0]?.id !== id) return true;
    const { follows, key, also, doubt, hasWaited } = this.entries[0];
    if (doubt && hasWaited) {
      await this.dropStored();
      this.#mark(id, { refusal: doubt });
      return true;
    }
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

  onStored() {}

  #answered(id, { message: refusal, question }) {
    if (!refusal) this.onStored(this.entries.find((entry) => entry.id === id));
    if (refusal && this.isHeld(this.entries)) return this.#mark(id, { refusal, question });
    this.message = refusal;
    this.update((each) => each.filter((entry) => entry.id !== id));
  }
}
