// The keypad, the pin deck and the keyboard. They stay in place while the sheet is swapped, so no tap
// is lost, and take what they offer from the sheet's data attributes.
(() => {
  const dock = document.getElementById("dock");
  const all = (selector, within = dock) => [...within.querySelectorAll(selector)];
  const sideOf = (lane) => document.getElementById(`side-${lane.form.dataset.side}`);
  const shownOf = (lane) => ({ ...sideOf(lane).dataset, ...sideOf(lane).querySelector("template")?.dataset });
  const pinsChosen = (lane) => all(":checked[name=standing]", lane.form).map((pin) => pin.value);
  const lanes = all(".entry").map((form) => {
    const lane = { form, deckHead: null };
    lane.queue = new BallQueue(form.getAttribute("action"), () => shownOf(lane), draw);
    return lane;
  });
  const laneOf = (side) => lanes.find((lane) => lane.form.dataset.side === side);
  const MOST_LISTED = 8;
  const SIDE_NAME = `side:${location.pathname}`;

  let way = remembered("way") ?? "keypad";
  let active = laneOf(remembered(SIDE_NAME)) ?? lanes[0];
  let turnShown = null;

  function activate(lane) {
    active = lane;
    if (lanes.length > 1) remembered(SIDE_NAME, lane.form.dataset.side);
  }

  function press(lane, key) {
    let { head, away } = shownOf(lane);
    const isAway = away !== undefined && !lane.queue.entries.length;
    if (!head || (isAway && !key.startsWith("game:"))) return;
    if (key === "deck") {
      key = `left:${pinsChosen(lane)}`;
      // The pins were chosen for the ball that was up when the first was tapped.
      head = lane.deckHead ?? head;
    }
    for (const pin of all("[name=standing]", lane.form)) pin.checked = false;
    lane.deckHead = null;
    activate(lane);
    lane.queue.press(key, head);
    Poll.unpin();
  }

  function drawLane(lane) {
    const { form, queue } = lane;
    const { head, keys = "", down = "", turn, away, game, lastGame, undo = "", undone = "" } = shownOf(lane);
    const part = (selector) => form.querySelector(selector);
    const { entries, isWaiting } = queue;
    const refusal = entries[0]?.refusal;
    const isLegal = (key) => keys.split(" ").includes(key);
    const isAway = !head || (away !== undefined && !entries.length);
    // While the sheet is behind, only the server can tell what is legal.
    const isBehind = !isAway && (entries.length > 0 || (!Live.isInContact && isLegal("deck")));
    const offers = (key) => isBehind || isLegal(key);
    const isElsewhere = queue.game !== Number(game);

    form.hidden = lane !== active;
    for (const button of all("[name=key]", form)) button.disabled = !offers(button.value);
    part(".next-game").disabled = isBehind || !offers("next");
    part(".next-offline").hidden = !isWaiting || Boolean(refusal) || queue.game === Number(lastGame) || entries.at(-1).key === "next";
    setText(part(".next-offline"), `Next game (${queue.nextGame})`);
    form.classList.toggle("is-over", !isBehind && !offers("deck"));
    for (const pin of all("[name=standing]", form)) {
      pin.disabled = !pin.checked && (!offers("deck") || (!entries.length && down.split(" ").includes(pin.value)));
    }
    // The sheet shows as up someone who no longer may be.
    const isOutrun = !refusal && (isWaiting || isElsewhere) && !isAway;
    sideOf(lane).classList.toggle("is-outrun", isOutrun);
    setText(part(".turn"), isAway ? "" : isOutrun ? `Game ${queue.game}: keep scoring` : turn);
    setText(part(".held .target"), refusal && isLegal("deck") ? `Send now starts at ${turn}.` : "");
    part(".resume").hidden = !isAway;
    for (const button of all(".score-game", form)) button.hidden = !isAway || button.disabled;
    for (const words of all(".undo small", form)) setText(words, isWaiting ? "" : undo);
    setText(part(".undone"), queue.undone || (entries.length ? "" : undone));
    setText(part(".refusal"), refusal ?? queue.message);
    part(".refusal").hidden = !(refusal ?? queue.message);
    part(".waiting").hidden = !isWaiting;
    part(".held").hidden = !refusal;
    const labels = entries.map(({ key, label }) => label ?? key.toUpperCase());
    // What is held is chosen about from its start. Otherwise the latest matter most.
    const listed = refusal || labels.length <= MOST_LISTED ? labels : ["…", ...labels.slice(-MOST_LISTED)];
    setText(part(".waiting p"), isWaiting ? `${entries.length} waiting: ${listed.join(", ")}` : "");
  }

  function draw() {
    dock.dataset.way = way;
    lanes.forEach(drawLane);
    for (const button of all("button[data-way]")) button.setAttribute("aria-pressed", button.dataset.way === way);
    all("[data-show-side]").forEach((button, index) => {
      button.setAttribute("aria-pressed", lanes[index] === active);
      button.classList.toggle("is-held", Boolean(lanes[index].queue.entries[0]?.refusal));
    });
    const turn = `${active.form.id} ${sideOf(active).dataset.turn}`;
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
      const head = lane.queue.entries.at(-1)?.id ?? sideOf(lane).dataset.head;
      lane.deckHead = pinsChosen(lane).length ? (lane.deckHead ?? head) : null;
    });
    lane.form.addEventListener("click", (event) => {
      const action = event.target.dataset.held;
      const choice = lane.form.querySelector("select");
      if (!action) return;
      if (action === "send") lane.queue.resume(choice.value);
      else lane.queue.drop(action === "drop" ? 1 : Infinity);
      choice.value = "";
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
