// The keypad, the pin deck and the keyboard. They stay in place while the sheet is swapped, so no tap
// is lost, and take what they offer from the sheet's data attributes.
(() => {
  const dock = document.getElementById("dock");
  const dialog = document.getElementById("correction");
  const all = (selector, within = dock) => [...within.querySelectorAll(selector)];
  const lanes = all(".entry").map((form) => ({ form, queue: new EntryQueue(form, draw), deckHead: null }));
  const sideOf = (lane) => document.getElementById(`side-${lane.form.dataset.side}`);
  const pinsChosen = (lane) => all(":checked[name=standing]", lane.form).map((pin) => pin.value);
  const WORDS = { undo: "undo", next: "next game", turn: "out of turn", "left:": "all down", 0: "–" };

  const remembered = (name, value) => {
    try {
      if (value) localStorage.setItem(name, value);
      return localStorage.getItem(name);
    } catch {
      return value;
    }
  };
  let way = remembered("way") ?? "keypad";
  let active = lanes[0];
  let turnShown = null;
  let dialogOpener = null;

  function press(lane, key) {
    let head = sideOf(lane).dataset.head;
    if (!head) return;
    if (key === "deck") {
      key = `left:${pinsChosen(lane)}`;
      // The pins were chosen for the ball that was up when the first was tapped.
      head = lane.deckHead ?? head;
    }
    for (const pin of all("[name=standing]", lane.form)) pin.checked = false;
    lane.deckHead = null;
    active = lane;
    lane.queue.add(key, head);
  }

  function describe({ key }) {
    if (key.startsWith("left:") && key !== "left:") return `left ${key.slice(5).replaceAll(",", "-")}`;
    return WORDS[key] ?? WORDS[key.split(":")[0]] ?? key.toUpperCase();
  }

  function setText(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }

  function drawLane(lane) {
    const { form, queue } = lane;
    const { head, keys = "", down = "", turn } = sideOf(lane).dataset;
    const entries = queue.entries;
    const refusal = entries[0]?.refusal;
    // While the sheet is behind, only the server can tell what is legal.
    const isBehind = Boolean(head) && (entries.length > 0 || !Live.isInContact);
    const isWaiting = Boolean(refusal || entries[0]?.hasWaited || (entries.length && !Live.isInContact));
    const offers = (key) => isBehind || keys.split(" ").includes(key);

    form.hidden = lane !== active;
    for (const button of all("[name=key]", form)) button.disabled = !offers(button.value);
    form.querySelector(".next-game").disabled = isBehind || !offers("next");
    form.querySelector(".next-offline").hidden = !isWaiting || Boolean(refusal);
    form.classList.toggle("is-over", !isBehind && !offers("deck"));
    for (const pin of all("[name=standing]", form)) {
      pin.disabled = !pin.checked && (!offers("deck") || (!entries.length && down.split(" ").includes(pin.value)));
    }
    setText(form.querySelector(".turn"), isWaiting && !refusal ? "Keep scoring" : head ? turn : "");
    form.querySelector(".resume").hidden = Boolean(head);
    setText(form.querySelector(".refusal"), refusal ?? queue.message);
    form.querySelector(".refusal").hidden = !(refusal ?? queue.message);
    form.querySelector(".waiting").hidden = !isWaiting;
    form.querySelector(".held").hidden = !refusal;
    setText(form.querySelector(".waiting p"), isWaiting ? `${entries.length} waiting: ${entries.map(describe).join(", ")}` : "");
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
      if (action === "send") lane.queue.resume(choice.value, sideOf(lane).dataset.head);
      else lane.queue.drop(action === "drop" ? 1 : Infinity);
      choice.value = "";
    });
  }

  dock.addEventListener("click", ({ target }) => {
    if (target.matches("button[data-way]")) way = remembered("way", target.dataset.way);
    active = lanes.find((lane) => lane.form.dataset.side === target.dataset.showSide) ?? active;
    draw();
  });

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || dialog.open || event.target.matches("select")) return;
    const key = { Backspace: "undo", "-": "0" }[event.key] ?? event.key.toLowerCase();
    if (key === "enter" && event.target.name === "standing") press(active, "deck");
    else if (key === "t") active = lanes[(lanes.indexOf(active) + 1) % lanes.length];
    else if (!/^([0-9x/f]|undo)$/.test(key)) return;
    else if (!event.repeat) press(active, key);
    event.preventDefault();
    draw();
  });

  dialog.addEventListener("htmx:afterSwap", () => {
    const input = dialog.querySelector("[name=text]");
    // The dialog has its own keys, so a phone's keyboard need not cover it.
    input.inputMode = "none";
    if (!dialog.open) {
      dialogOpener = Live.focusedFrame();
      dialog.showModal();
    }
    input.select();
    input.focus();
  });
  dialog.addEventListener("click", (event) => {
    const input = dialog.querySelector("[name=text]");
    const mark = event.target.dataset.mark;
    if (mark === "") input.value = "";
    if (mark) input.setRangeText(mark, input.selectionStart, input.selectionEnd, "end");
    if (mark !== undefined && event.detail) input.focus();
    if (!event.target.matches("[data-close]")) return;
    event.preventDefault();
    dialog.close();
  });
  dialog.addEventListener("htmx:afterRequest", (event) => {
    if (!event.detail.successful) dialog.querySelector(".unsent").hidden = false;
  });
  // The browser gives the focus back only if the sheet has not been swapped meanwhile.
  dialog.addEventListener("close", () => Live.focusFrame(dialogOpener));
  dialog.addEventListener("corrected", () => {
    dialog.close();
    Poll.now();
  });

  document.addEventListener("live:change", draw);
  history.scrollRestoration = "manual";
  new ResizeObserver(showCurrentFrame).observe(dock);
  draw();
  for (const lane of lanes) lane.queue.start();
})();
