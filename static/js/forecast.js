// Where a side will stand once its waiting entries are stored. It knows no rules of bowling: it looks each key
// up in the engine's table of positions. leagues/lanes/rules/forecast.py makes the data.
class Forecast {
  static POSITIONS = JSON.parse(document.getElementById("positions").textContent);
  static NOBODY = { bowler: 0, at: "" };

  // What the waiting entries write in the boxes, in order. An Undo writes nothing over its ball.
  marks = [];
  // By entry id, the bowler and frame of each.
  whose = new Map();
  // The words for a key that could not be played, after which nobody is up.
  misfit = "";
  // Only the server can tell what some Undos lead to, such as that of a change of lineup.
  isUnknown = false;

  // `shown` is the side's data attributes.
  constructor(shown, entries) {
    const { games = {}, newGame = [], chosen, undos = [] } = JSON.parse(shown.turns ?? "{}");
    Object.assign(this, { shown, games, newGame, chosen, undos, game: Number(shown.game) });
    // The sheet can show an entry before its reply has come.
    const stored = entries.findIndex(({ id }) => id === shown.head);
    for (const entry of entries.slice(stored + 1)) this.play(entry);
  }

  get rows() {
    const isNew = this.game > Number(this.shown.game);
    return (this.games[this.game] ??= isNew ? this.newGame.map((row) => ({ ...row })) : []);
  }

  positionOf(row, name = row.at) {
    return Forecast.POSITIONS[row.scoring]?.[name];
  }

  hasBall(row) {
    return this.positionOf(row)?.frame <= row.lastFrame;
  }

  get isLost() {
    return Boolean(this.misfit) || this.isUnknown || this.rows.some((row) => row.at && !this.positionOf(row));
  }

  get up() {
    if (this.isLost) return undefined;
    const due = this.rows.filter((row) => this.hasBall(row));
    due.sort((one, other) => this.positionOf(one).rank - this.positionOf(other).rank);
    return due.find((row) => row.position === this.chosen) ?? due[0];
  }

  get isOver() {
    return !this.isLost && !this.up;
  }

  get nextGame() {
    const { game, nextGame } = this.shown;
    return this.game === Number(game) && nextGame ? Number(nextGame) : this.game + 1;
  }

  // The game that a key moves to, if it is a move.
  gameAfter(key) {
    if (Forecast.isMove(key)) return key === "next" ? this.nextGame : Number(key.slice(5));
  }

  get turn() {
    if (this.isLost) return this.misfit || "Waiting to hear who is up";
    return this.up ? this.ballWords(this.up) : `Game ${this.game} is over`;
  }

  // A Baker team's row has a name for each ball.
  #nameAt(row, { frame, ball }) {
    const names = row.whose?.[frame - 1] ?? [row.name];
    return names[ball - 1] ?? names[0];
  }

  ballWords(row) {
    const { frame, ball } = this.positionOf(row);
    return `${this.#nameAt(row, { frame, ball })}, frame ${frame}, ball ${ball}`;
  }

  takes(key) {
    return this.isLost || Boolean(this.up && (key === "deck" || key in this.positionOf(this.up).keys));
  }

  isStanding(pin) {
    return !this.up?.standing.length || this.up.standing.includes(Number(pin));
  }

  rowOf(bowler) {
    return this.rows.find((row) => row.bowler === Number(bowler));
  }

  #rowAt(position) {
    return this.rows.find((row) => row.position === Number(position));
  }

  static isMove(key) {
    return key === "next" || key.startsWith("game:");
  }

  static isBall(key) {
    return !Forecast.isMove(key) && key !== "undo" && !key.startsWith("turn:");
  }

  // The bowler and position that a key would be for, to send with it. A ball is the `row`'s, if one is given.
  name(key, row = this.up) {
    if (Forecast.isMove(key) || (this.isLost && !this.misfit)) return {};
    if (key === "undo") {
      const [undo] = this.undos;
      if (!undo || this.misfit) return {};
      return undo.at ? { bowler: this.#rowAt(undo.position).bowler, at: undo.at } : Forecast.NOBODY;
    }
    if (key.startsWith("turn:")) row = this.#rowAt(key.slice(5));
    return row && !this.misfit && this.hasBall(row) ? { bowler: row.bowler, at: row.at } : Forecast.NOBODY;
  }

  // Such as "Ann, frame 3".
  whoseIs({ bowler, at }) {
    const row = this.rowOf(bowler);
    const position = row && this.positionOf(row, at);
    return position && `${this.#nameAt(row, position)}, frame ${position.frame}`;
  }

  play({ id, key, also, gameAfter = this.gameAfter(key), label = key }) {
    // An entry that names nobody goes to whoever is up.
    const named = also?.bowler === undefined ? this.name(key) : also;
    const row = this.rowOf(named.bowler);
    this.whose.set(id, this.whoseIs(named));
    if (key === "undo") this.#undo();
    else if (Forecast.isBall(key)) this.#bowl(row, named.at, key, label);
    else {
      this.undos.unshift({ game: this.game, chosen: this.chosen });
      if (Forecast.isMove(key)) this.game = gameAfter;
      this.chosen = row?.position;
    }
  }

  #bowl(row, at, key, label) {
    if (this.isLost) return void this.undos.unshift({ game: this.game, chosen: this.chosen });
    const from = row && this.positionOf(row, at);
    const leave = key.startsWith("left:") ? key.slice(5).split(",").filter(Boolean).map(Number) : null;
    const step = from?.keys[leave ? from.leaves[leave.length] : key];
    if (!step) {
      this.misfit = from ? `${label} does not fit ${this.ballWords({ ...row, at })}` : `${label} is nobody’s ball yet`;
      return;
    }
    const [mark, after] = step;
    const to = this.positionOf(row, after);
    const endsFrame = to?.frame !== from.frame;
    if (row !== this.up) this.chosen = row.position;
    if (endsFrame) this.chosen = undefined;
    this.undos.unshift({ position: row.position, at, standing: row.standing });
    this.marks.push({ game: this.game, position: row.position, frame: from.frame, ball: from.ball, mark, endsFrame });
    // The pins that were left matter only if the next ball meets just that many.
    Object.assign(row, { at: after, standing: leave && to?.leaves.length === leave.length + 1 ? leave : [] });
  }

  #undo() {
    const undo = this.undos.shift();
    if (!undo) this.isUnknown = true;
    else if (!undo.at) Object.assign(this, { game: undo.game, chosen: undo.chosen });
    else {
      const row = Object.assign(this.#rowAt(undo.position), { at: undo.at, standing: undo.standing ?? [] });
      const { frame, ball } = this.positionOf(row) ?? {};
      this.marks.push({ game: this.game, position: row.position, frame, ball, mark: "" });
      this.chosen = row.position;
    }
  }
}
