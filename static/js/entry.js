// The keypad, the pin deck and the keyboard. They stay in place while the sheet is swapped, so no tap
// is lost, and take what they offer from the sheet's data attributes and the forecast.
(() => {
  const dock = document.getElementById("dock");
  const all = (selector, within = dock) => [...within.querySelectorAll(selector)];
  const sideOf = (lane) => document.getElementById(`side-${lane.form.dataset.side}`);
  const shownOf = (lane) => ({ ...sideOf(lane).dataset, ...sideOf(lane).querySelector("template")?.dataset });
  const pinsChosen = (lane) => all(":checked[name=standing]", lane.form).map((pin) => pin.value);
  const lanes = all(".entry").map((form) => {
    const lane = { form, deckFor: null };
    lane.queue = new BallQueue(form.getAttribute("action"), () => shownOf(lane), draw);
    lane.list = new WaitingList(form, lane.queue);
    return lane;
  });
  const laneOf = (side) => lanes.find((lane) => lane.form.dataset.side === side);
  const SIDE_NAME = `side:${location.pathname}`;

  let way = remembered("way") ?? "keypad";
  let active = laneOf(remembered(SIDE_NAME)) ?? lanes[0];
  let turnShown = null;

  function activate(lane) {
    active = lane;
    if (lanes.length > 1) remembered(SIDE_NAME, lane.form.dataset.side);
  }

  function press(lane, key) {
    const { head, away } = shownOf(lane);
    const isAway = away !== undefined && !lane.queue.entries.length;
    if (!head || (isAway && !key.startsWith("game:"))) return;
    // The pins were chosen for the ball that was up when the first was tapped.
    const seen = (key === "deck" && lane.deckFor) || lane.queue.seen();
    const pins = pinsChosen(lane);
    for (const pin of all("[name=standing]", lane.form)) pin.checked = false;
    lane.deckFor = null;
    activate(lane);
    lane.queue.press(key === "deck" ? `left:${pins}` : key, seen);
    Poll.unpin();
  }

  // The server says what the keys offer, until entries are waiting.
  function offered({ queue }, forecast) {
    const { keys = "", down = "", lastGame } = queue.shown();
    if (!queue.entries.length) {
      const offers = (key) => keys.split(" ").includes(key) || (key === "undo" && queue.undoPutsBack);
      return { offers, isStanding: (pin) => !down.split(" ").includes(pin) };
    }
    const canMoveOn = forecast.isOver && forecast.game !== Number(lastGame);
    const offers = (key) => key === "undo" || (key === "next" ? canMoveOn : forecast.takes(key));
    return { offers, isStanding: (pin) => forecast.isStanding(pin) };
  }

  function drawKeys(lane, forecast, isAway) {
    const { form, queue } = lane;
    const { offers, isStanding } = offered(lane, forecast);
    const { undo = "", lastGame } = queue.shown();
    for (const button of all("[name=key]", form)) button.disabled = !offers(button.value);
    for (const pin of all("[name=standing]", form)) pin.disabled = !pin.checked && !(offers("deck") && isStanding(pin.value));
    form.classList.toggle("is-over", !offers("deck"));
    // Another device may have finished the game, unknown to this one.
    const early = form.querySelector(".next-offline");
    const last = queue.entries.at(-1);
    early.disabled = false;
    early.hidden = !queue.isWaiting || queue.isHolding || offers("next") || forecast.game === Number(lastGame) || last.key === "next";
    setText(early, `Next game (${forecast.nextGame})`);
    // Strike after strike is the same key again. After a leave or a spare, it has become another.
    form.querySelector("[value=deck]").dataset.repeats = pinsChosen(lane).length ? "leave" : offers("x") ? "strike" : "spare";
    for (const button of all(".score-game", form)) button.hidden = !isAway || button.disabled;
    for (const words of all(".undo small", form)) setText(words, queue.undoPutsBack ? "the drop" : queue.isWaiting ? "" : undo);
  }

  function drawLane(lane) {
    const { form, queue, list } = lane;
    const { head, turn, away, gameShown, undone = "" } = shownOf(lane);
    const part = (selector) => form.querySelector(selector);
    const { entries } = queue;
    const isAway = !head || (away !== undefined && !entries.length);
    const forecast = queue.forecast();
    const inGame = forecast.game === Number(gameShown) ? "" : `Game ${forecast.game}: `;

    form.hidden = lane !== active;
    drawKeys(lane, forecast, isAway);
    list.draw(forecast);
    // What is held is judged against the sheet as the server has it.
    if (!isAway) drawWaitingMarks(sideOf(lane), queue.isHolding ? queue.forecast([]) : forecast, Number(gameShown));
    setText(part(".turn"), isAway ? "" : entries.length ? (forecast.isOver ? "" : inGame) + forecast.turn : turn);
    part(".resume").hidden = !isAway;
    setText(part(".undone"), queue.undone || (entries.length ? "" : undone));
  }

  function draw() {
    dock.dataset.way = way;
    lanes.forEach(drawLane);
    for (const button of all("button[data-way]")) button.setAttribute("aria-pressed", button.dataset.way === way);
    all("[data-show-side]").forEach((button, index) => {
      button.setAttribute("aria-pressed", lanes[index] === active);
      button.classList.toggle("is-held", lanes[index].queue.isHolding);
    });
    const turn = `${active.form.id} ${sideOf(active).dataset.turn} ${active.form.querySelector(".turn").textContent}`;
    if (turn !== turnShown) showCurrentFrame();
    turnShown = turn;
  }

  function showCurrentFrame() {
    document.documentElement.style.setProperty("--dock-height", `${dock.offsetHeight}px`);
    const lit = sideOf(active).querySelector(".lit") ?? document.querySelector("#live .result");
    lit?.scrollIntoView({ block: "nearest", inline: "center" });
  }

  for (const lane of lanes) {
    lane.form.addEventListener("submit", (event) => {
      event.preventDefault();
      press(lane, event.submitter.value);
    });
    lane.form.addEventListener("change", () => {
      lane.deckFor = pinsChosen(lane).length ? (lane.deckFor ?? lane.queue.seen()) : null;
      draw();
    });
  }

  dock.addEventListener("click", ({ target }) => {
    if (target.matches("button[data-way]")) way = remembered("way", target.dataset.way);
    activate(laneOf(target.dataset.showSide) ?? active);
    draw();
  });

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
    if (document.querySelector("dialog[open]")) return;
    const key = { Backspace: "undo", "-": "0" }[event.key] ?? event.key.toLowerCase();
    // With no pin chosen, a second Enter would be a spare.
    if (key === "enter" && event.target.name === "standing") pinsChosen(active).length && press(active, "deck");
    else if (key === "t") activate(lanes[(lanes.indexOf(active) + 1) % lanes.length]);
    else if (!/^([0-9x/f]|undo)$/.test(key)) return;
    else if (!event.repeat) press(active, key);
    event.preventDefault();
    draw();
  });

  document.addEventListener("live:change", draw);
  document.addEventListener("live:swap", () => lanes.forEach((lane) => (lane.queue.undone = "")));
  history.scrollRestoration = "manual";
  new ResizeObserver(showCurrentFrame).observe(dock);
  draw();
  for (const lane of lanes) lane.queue.start();
})();
