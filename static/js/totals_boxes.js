// The boxes of a captain's page, as they will be once the waiting entries are stored.
class Boxes {
  static NOBODY = "Vacant";

  // Each waiting entry has `boxes`: by place, the bowler and text that it leaves there.
  constructor(queue) {
    const waiting = Object.assign({}, ...queue.entries.map((entry) => entry.boxes));
    this.all = [...document.querySelectorAll("#live [name=box]")].map((input) => {
      const [place, text, ...name] = input.value.split("|");
      const [side, position, game] = place.split("-").map(Number);
      const stored = { bowler: name.join("|"), text };
      const box = { input, place, side, position, game, ...stored, ...waiting[place], isWaiting: place in waiting };
      // A game that was begun ball by ball keeps its place in the order of typing. The server asks about its balls.
      box.needsTotal = !box.text;
      box.isEmpty = box.needsTotal && (box.isWaiting || !("beingBowled" in input.dataset));
      box.isOwn = Boolean(input.closest("[data-own]"));
      box.hasNewBowler = box.bowler !== stored.bowler;
      return box;
    });
  }

  at(place) {
    return this.all.find((box) => box.place === place);
  }

  // This box and the later ones of its row that are the same bowler's.
  onwards({ side, position, game, bowler }) {
    return this.all.filter((box) => box.side === side && box.position === position && box.game >= game && box.bowler === bowler);
  }

  // The team's other boxes that need a total, in the order of typing from this one.
  // Someone who was marked absent and gets a score has come after all, so their later games count as empty.
  emptyAfter(from, isDown) {
    const team = this.all.filter((box) => box.side === from.side);
    if (isDown) team.sort((one, other) => one.game - other.game);
    const at = team.findIndex((box) => box.place === from.place);
    const missed = from.text === "a" && !isDown ? this.onwards(from).filter((box) => box.text === "a") : [];
    return [...team.slice(at + 1), ...team.slice(0, at)].filter((box) => box.needsTotal || missed.includes(box));
  }

  // What putting a bowler in a box leaves. Someone who is in that game already trades places.
  withBowler(from, bowler) {
    const left = {};
    for (const box of this.onwards(from)) {
      const own = this.all.find((each) => each !== box && each.side === box.side && each.game === box.game && each.bowler === bowler);
      left[box.place] = { bowler, text: own ? own.text : box.text.replace(/^[av]$/, "") };
      if (own) left[own.place] = { bowler: box.bowler, text: box.text };
    }
    return left;
  }

  draw(chosen, digits) {
    for (const box of this.all) {
      const isChosen = box.place === chosen;
      const shown = box.isWaiting ? box.text : box.input.dataset.shown;
      box.input.checked = isChosen;
      box.input.parentElement.classList.toggle("is-waiting", box.isWaiting);
      setText(box.input.nextElementSibling, (isChosen && digits) || shown);
    }
    for (const name of document.querySelectorAll("#live .bowlers")) {
      const row = this.all.filter((box) => name.closest("tr").contains(box.input));
      name.closest("tr").classList.toggle("has-new-bowler", row.some((box) => box.hasNewBowler));
      setText(name, [...new Set(row.map((box) => box.bowler))].join(" / "));
    }
  }
}
