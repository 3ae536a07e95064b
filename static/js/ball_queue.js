// One side's queue of key presses. Each names the game, bowler and frame that were shown, so that none can go
// to another unseen.
class BallQueue extends EntryQueue {
  static WORDS = { undo: "undo", turn: "out of turn", "left:": "all down", 0: "–" };
  static IN_TURN = "turn";
  // What Undo took back without the server.
  undone = "";
  #headAtDrop = null;

  // `shown` gives the side's data attributes, as the server last drew them.
  constructor(url, shown, onChange) {
    super(url, onChange);
    this.shown = shown;
  }

  forecast(entries = this.entries) {
    return new Forecast(this.shown(), entries);
  }

  // The sheet as it is shown now, for a key that is pressed now or later.
  seen() {
    return { head: this.shown().head, forecast: this.forecast() };
  }

  get isHolding() {
    return Boolean(this.entries[0]?.refusal);
  }

  // A lone refused key press is still fresh in mind. One that waited, or has others behind it, is held.
  isHeld(entries) {
    return entries.length > 1 || entries[0]?.hasWaited;
  }

  // Whether a drop is the latest thing done.
  get undoPutsBack() {
    return this.dropped.length > 0 && this.#headAtDrop === this.shown().head;
  }

  press(key, { head, forecast }) {
    const entries = this.entries;
    const last = entries.at(-1);
    this.undone = "";
    if (key === "next" && last?.key === "next") return;
    if (key === "undo" && this.undoPutsBack) return this.putBack();
    // A waiting entry that cannot have reached the server is simply taken back.
    const isUnsent = last && last.key !== "undo" && (last.refusal || !last.wasSent);
    if (key === "undo" && isUnsent && (this.isHolding || !Live.isInContact)) {
      this.undone = `Took back the waiting ${last.label ?? last.key}.`;
      return this.update((each) => each.slice(0, -1));
    }
    if (key === "undo" && !Live.isInContact && !forecast.undos.length) {
      this.undone = "Nothing more can be undone until the network is back.";
      return this.onChange();
    }
    const entry = this.#entry(key, forecast);
    const doubt = this.#doubtAbout(entry, forecast);
    if (!doubt) this.#noteScored(entry);
    this.add(head, { ...entry, doubt });
  }

  #entry(key, forecast, row) {
    const named = forecast.name(key, row);
    const gameAfter = forecast.gameAfter(key);
    const also = { game: forecast.game, change: this.shown().change, ...named };
    return { key, also, gameAfter, label: BallQueue.#label(key, gameAfter), whose: forecast.whoseIs(named) };
  }

  static #label(key, game) {
    if (Forecast.isMove(key)) return `move to game ${game}`;
    if (key.startsWith("left:") && key !== "left:") return `left ${key.slice(5).replaceAll(",", "-")}`;
    return BallQueue.WORDS[key] ?? BallQueue.WORDS[key.split(":")[0]] ?? key.toUpperCase();
  }

  // The bowlers whom this device has scored, or chosen by name.
  get #scored() {
    return JSON.parse(remembered(`${this.url}bowlers`) ?? "[]");
  }

  #noteScored({ key, also }) {
    if (key !== "undo" && also?.bowler) remembered(`${this.url}bowlers`, JSON.stringify([...new Set([...this.#scored, also.bowler])]));
  }

  onStored(entry) {
    if (entry) this.#noteScored(entry);
  }

  // Where bowlers each enter their own balls, a phone with no network never hears that the others have bowled.
  // Its owner's next frame would be taken for theirs.
  #doubtAbout({ key, also }, forecast) {
    const row = forecast.rowOf(also.bowler);
    const isAnothers = Forecast.isBall(key) && row?.hasBowled && this.#scored.length > 0 && !this.#scored.includes(row.bowler);
    return isAnothers ? `Another device has been scoring ${row.name}. Whose balls are these?` : undefined;
  }

  // The held entries, named afresh from the sheet as it is now. `firstKey` replaces the first, or for "next"
  // precedes it. `whose` is a bowler's id, or IN_TURN. With none, each ball stays with its bowler.
  replanned({ firstKey, whose }) {
    const [first, ...rest] = this.entries;
    const isOneBowlers = whose && whose !== BallQueue.IN_TURN;
    const start = firstKey === "next" ? [{ key: "next" }, first] : [{ ...first, key: firstKey || first.key }];
    const forecast = this.forecast([]);
    let planned = [];
    for (const { id, key, also, gameAfter } of [...start, ...rest]) {
      const isThereAlready = key === "next" && gameAfter === forecast.game;
      if (isThereAlready || (isOneBowlers && key.startsWith("turn:"))) continue;
      const bowler = isOneBowlers ? whose : !whose && also?.bowler;
      const entry = this.#entry(key, forecast, bowler ? (forecast.rowOf(bowler) ?? null) : undefined);
      planned = EntryQueue.chain(planned, this.shown().head, { ...(id && { id }), ...entry, hasWaited: true });
      forecast.play(planned.at(-1));
    }
    return planned;
  }

  resume(choices) {
    const planned = this.replanned(choices);
    planned.forEach((entry) => this.#noteScored(entry));
    this.dropped = [];
    this.update(() => planned);
    this.run();
  }

  drop(count) {
    this.#headAtDrop = this.shown().head;
    super.drop(count, { refusal: "Check the sheet before sending the rest." });
  }
}
