// One side's queue of key presses. It follows which game they are for, so that none can go to another unseen.
class BallQueue extends EntryQueue {
  static WORDS = { undo: "undo", turn: "out of turn", "left:": "all down", 0: "–" };
  // What Undo took back without the server.
  undone = "";

  // `shown` gives the side's data attributes, as the server last drew them.
  constructor(url, shown, onChange) {
    super(url, onChange);
    this.shown = shown;
  }

  // The game that the next ball goes to.
  get game() {
    return Number(this.entries.at(-1)?.gameAfter ?? this.shown().game);
  }

  get nextGame() {
    const { game, nextGame } = this.shown();
    return this.game === Number(game) && nextGame ? Number(nextGame) : this.game + 1;
  }

  // A lone refused key press is still fresh in mind. One that waited, or has others behind it, is held.
  isHeld(entries) {
    return entries.length > 1 || entries[0]?.hasWaited;
  }

  press(key, head) {
    const entries = this.entries;
    const last = entries.at(-1);
    this.undone = "";
    if (key === "next" && last?.key === "next") return;
    // A waiting entry that cannot have reached the server is simply taken back.
    const isUnsent = last && last.key !== "undo" && (last.refusal || !last.wasSent);
    if (key === "undo" && isUnsent && (entries[0].refusal || !Live.isInContact)) {
      this.undone = `Took back the waiting ${last.label ?? last.key}.`;
      return this.update((each) => each.slice(0, -1));
    }
    const gameAfter = this.#gameAfter(key);
    const also = { game: this.game, change: this.shown().change };
    this.add(head, { key, also, gameAfter, label: BallQueue.#label(key, gameAfter) });
  }

  #gameAfter(key) {
    if (key === "next") return this.nextGame;
    if (key.startsWith("game:")) return Number(key.slice(5));
    if (key !== "undo") return this.game;
    const before = [Number(this.shown().undoGame)];
    for (const entry of this.entries) {
      if (entry.key === "undo") before.pop();
      else before.push(entry.also?.game);
    }
    return before.pop() ?? this.game;
  }

  static #label(key, game) {
    if (key === "next" || key.startsWith("game:")) return `move to game ${game}`;
    if (key.startsWith("left:") && key !== "left:") return `left ${key.slice(5).replaceAll(",", "-")}`;
    return BallQueue.WORDS[key] ?? BallQueue.WORDS[key.split(":")[0]] ?? key.toUpperCase();
  }

  // After a refusal: go on from the sheet as it is now. `key` replaces the refused one, or for "next" precedes it.
  resume(key) {
    const { head, game, change } = this.shown();
    this.update(([refused, ...rest]) => {
      const moves = key === "next" ? EntryQueue.chain([], head, { key }) : [];
      const first = { id: refused.id, key: (key !== "next" && key) || refused.key };
      const entries = [...EntryQueue.chain(moves, head, first), ...rest];
      let gameAfter = Number(game);
      return entries.map((entry) => {
        const also = { game: gameAfter, change };
        if (entry.key === "next") gameAfter += 1;
        if (entry.key.startsWith("game:")) gameAfter = entry.gameAfter ?? refused.gameAfter;
        return { ...entry, also, gameAfter, label: BallQueue.#label(entry.key, gameAfter), hasWaited: true };
      });
    });
    this.run();
  }

  drop(count) {
    const refusal = "Check the sheet before sending the rest.";
    this.update((entries) => entries.slice(count).map((entry, index) => (index ? entry : { ...entry, refusal })));
  }
}
