// A side's waiting entries above its keys, and the question about those that are held.
class WaitingList {
  static MOST_LISTED = 8;
  #isAskingToDrop = false;

  constructor(form, queue) {
    this.queue = queue;
    this.part = (selector) => form.querySelector(selector);
    form.addEventListener("click", ({ target }) => target.dataset.held && this.#answer(target.dataset.held));
  }

  get #choices() {
    return { firstKey: this.part(".first-ball").value, whose: this.part(".whose").value };
  }

  #answer(action) {
    const choices = this.#choices;
    this.#isAskingToDrop = action === "ask";
    if (action === "ask" || action === "keep") return;
    this.part(".first-ball").value = this.part(".whose").value = "";
    if (action === "send") this.queue.resume(choices);
    else this.queue.drop(action === "drop" ? 1 : Infinity);
  }

  draw(forecast) {
    const { part, queue } = this;
    const { entries, isWaiting, isHolding } = queue;
    const told = entries[0]?.refusal ?? queue.message;
    this.#isAskingToDrop &&= isHolding;
    setText(part(".refusal"), told);
    part(".refusal").hidden = !told;
    part(".waiting").hidden = !isWaiting;
    part(".only-here").hidden = isHolding;
    part(".held").hidden = !isHolding || this.#isAskingToDrop;
    part(".dropping").hidden = !this.#isAskingToDrop;
    const them = entries.length > 1 ? "them" : "it";
    setText(part(".dropping .target"), entries.length > 1 ? `Drop all ${entries.length}?` : "Are you sure?");
    setText(part("[data-held=clear]"), `Drop ${them}`);
    setText(part("[data-held=keep]"), `Keep ${them}`);
    queue.offerToPutBack(part(".dropped"));

    const named = entries.map((entry) => ({ ...entry, whose: entry.whose ?? forecast.whose.get(entry.id) }));
    // What is held is chosen about from its start. Otherwise the latest matter most.
    const listed = isHolding ? this.#drawQuestion(named) : named.slice(-WaitingList.MOST_LISTED);
    const earlier = !isHolding && listed.length < entries.length ? "… " : "";
    setText(part(".waiting p"), isWaiting ? `${entries.length} waiting: ${earlier}${Unsent.list(listed)}` : "");
  }

  // Gives the entries to list: as they were entered, or as the choices would make them.
  #drawQuestion(entered) {
    const sheet = this.queue.forecast([]);
    this.#drawBowlers(sheet);
    const choices = this.#choices;
    const planned = this.queue.replanned(choices);
    setText(this.part(".held .target"), this.#target(planned[0], sheet));
    return choices.firstKey || choices.whose ? planned : entered;
  }

  #drawBowlers(sheet) {
    const select = this.part(".whose");
    const bowlers = sheet.rows.filter((row) => row.bowler).map((row) => [`All ${row.name}’s`, String(row.bowler)]);
    const options = [["Bowlers as listed", ""], ["Bowlers in turn", BallQueue.IN_TURN], ...bowlers];
    select.hidden = sheet.rows.length < 2;
    if (String(options) === String([...select.options].map(({ text, value }) => [text, value]))) return;
    const { value } = select;
    select.replaceChildren(...options.map(([text, each]) => new Option(text, each, false, each === value)));
  }

  #target(first, sheet) {
    if (first?.key === "undo") return `Send now takes back ${this.queue.shown().undo || "nothing"}.`;
    if (!first || Forecast.isMove(first.key)) return "";
    const row = sheet.rowOf(first.also.bowler);
    if (row) return `Send now starts at ${sheet.ballWords(row)}.`;
    return sheet.isOver ? "Choose the next game, or drop them." : "Choose whose they are.";
  }
}
