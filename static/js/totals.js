// A captain's number pad. Each box goes to the queue as it is finished, and the server works out the rest.
(() => {
  const BEST = 300;
  const dock = document.getElementById("dock");
  const part = (selector) => dock.querySelector(selector);
  const [pad, chooser, signOff] = [".pad", ".chooser", ".sign-off"].map(part);
  const shown = () => document.getElementById("live").dataset;
  const queue = new EntryQueue(pad.getAttribute("action"), draw);
  const boxes = () => new Boxes(queue);

  let isDown = remembered("direction") === "down";
  // The boxes to type, as they were when the first was chosen, so that nobody else's entry can shift them.
  let run = [];
  let typed = [];
  let digits = "";
  let query = "";
  let isUntouched = true;
  let placeInView = null;

  const named = (box) => `${box.bowler}, game ${box.game}`;

  function choose(box) {
    run = box ? [box, ...boxes().emptyAfter(box, isDown)] : [];
    digits = query = "";
    chooser.open = false;
  }

  function chooseFirstEmpty() {
    const empty = boxes().all.filter((box) => box.isOwn && box.isEmpty);
    choose(isDown ? empty.sort((one, other) => one.game - other.game)[0] : empty[0]);
  }

  function send(key, label, fields = {}, left = {}) {
    queue.add("none", { key, label, also: fields, boxes: left });
  }

  function sendBox(box, key, words, fields, left) {
    send(key, `${named(box)}: ${words}`, { box: [box.place, box.text, box.bowler].join("|"), ...fields }, left);
  }

  function moveOn(done) {
    typed.push(run[0].place);
    run = run.slice(1).filter((box) => !done.some(({ place }) => place === box.place));
    digits = query = "";
  }

  function doubtAbout(score) {
    const box = boxes().at(run[0].place);
    const { from, below, average } = box.hasNewBowler ? { from: shown().usualFrom, below: shown().usualBelow } : box.input.dataset;
    if (score >= Number(from) && score < Number(below)) return "";
    return `${named(box)}: ${score} is unusual${average ? ` for an average of ${average}` : ""}.`;
  }

  function finishScore({ isSure } = {}) {
    const [box] = run;
    const score = Number(digits);
    query = isSure ? "" : doubtAbout(score);
    if (query) return;
    moveOn([box]);
    sendBox(box, "score", score, { score }, { [box.place]: { bowler: box.bowler, text: String(score) } });
  }

  function typeDigit(digit) {
    if (run[0].bowler === Boxes.NOBODY) return (chooser.open = true);
    queue.message = "";
    digits += digit;
    if (Number(digits) > BEST) {
      queue.message = `${digits} is more than a perfect game. Type it again.`;
      digits = "";
    } else if (digits.length === 3 || Number(digits) * 10 > BEST) finishScore();
  }

  // Absent and vacant hold for the rest of the night, as far as the row is empty.
  function markAway(key) {
    const [first] = run;
    const away = [first, ...boxes().onwards(first).filter((box) => box.game > first.game && box.isEmpty)];
    const bowler = key === "v" ? Boxes.NOBODY : first.bowler;
    moveOn(away);
    for (const box of away) sendBox(box, key, key === "v" ? "vacant" : "absent", {}, { [box.place]: { bowler, text: key } });
  }

  function putIn(key, name, fields) {
    const [box] = run;
    sendBox(box, key, name, fields, boxes().withBowler(box, name));
    choose(boxes().at(box.place));
  }

  function addNewcomer() {
    const { new_name: name, new_average: average } = pad.elements;
    const cleaned = name.value.trim().replace(/\s+/g, " ");
    if (!cleaned) return name.focus();
    putIn("new", cleaned, { new_name: cleaned, new_average: average.value });
    name.value = average.value = "";
  }

  function clear() {
    const [box] = run;
    if (!box.isEmpty) sendBox(box, "clear", "cleared", {}, { [box.place]: { bowler: box.bowler, text: "" } });
    choose(boxes().at(box.place));
  }

  function back() {
    if (digits) digits = digits.slice(0, -1);
    else if (typed.length) run = [boxes().at(typed.pop()), ...run].filter(Boolean);
  }

  function press(key, button) {
    isUntouched = false;
    if (!run.length || query) return;
    const isNobody = run[0].bowler === Boxes.NOBODY;
    if (/^\d$/.test(key)) typeDigit(key);
    else if (key === "next") digits ? finishScore() : moveOn([]);
    else if (key === "back") back();
    else if (key === "bowlers" || (isNobody && ["a", "clear"].includes(key))) chooser.open = !chooser.open;
    else if (key === "a" || key === "v") markAway(key);
    else if (key === "clear") clear();
    else if (key === "close") choose(null);
    else if (key === "new") addNewcomer();
    else if (key.startsWith("bowler:")) putIn(key, button.textContent.trim());
    else if (key === "direction") {
      isDown = remembered("direction", isDown ? "across" : "down") === "down";
      choose(run[0]);
    }
  }

  function answer(isYes) {
    queue.update(([{ refusal, question, ...held }, ...rest]) => {
      const also = { ...held.also, ...(question && { previewed: question }) };
      return isYes ? [{ ...held, also }, ...rest] : rest;
    });
    queue.run();
    choose(boxes().at(run[0]?.place));
  }

  function drawQueue() {
    const { entries, isWaiting } = queue;
    const { refusal, question, label } = entries[0] ?? {};
    const told = refusal ? (question ? refusal : `${label}. ${refusal}`) : queue.message;
    setText(part(".refusal"), told);
    part(".refusal").hidden = !told;
    part(".held").hidden = !refusal;
    setText(part("[data-held=send]"), question ? "Yes" : "Try again");
    setText(part("[data-held=drop]"), question ? "No, drop it" : "Drop it");
    part(".waiting").hidden = !isWaiting;
    const words = refusal ? "until you choose" : "safe on this device. Totals follow when the network is back";
    setText(part(".waiting p"), isWaiting ? `${entries.length} waiting, ${words}.` : "");
    document.getElementById("live").classList.toggle("is-outrun", isWaiting);
  }

  function draw() {
    const now = boxes();
    if ("locked" in shown() || (run.length && !now.at(run[0].place))) choose(null);
    const [box] = run;
    now.draw(box?.place, digits);
    drawQueue();
    pad.hidden = !box;
    signOff.hidden = Boolean(box);
    part(".query").hidden = !query;
    setText(part(".query p"), query);
    for (const key of pad.querySelectorAll(".keypad button")) key.disabled = Boolean(query);
    const caption = box && now.at(box.place).input.dataset.caption;
    setText(part(".pad .turn"), box ? named(box) + (caption ? `, ${caption}` : "") : "");
    setText(part(".chooser .turn"), box ? `In place of ${box.bowler}, from game ${box.game}` : "");
    setText(part("[data-pad=direction]"), isDown ? "↓ By game" : "→ By bowler");
    for (const roster of dock.querySelectorAll("[data-roster]")) roster.hidden = Number(roster.dataset.roster) !== box?.side;
    setText(part(".sign-off .turn"), queue.isWaiting ? "Not handed in yet." : shown().news);
    part(".confirm").hidden = !("canConfirm" in shown()) || queue.entries.length > 0;
    part(".sign-off details").hidden = "locked" in shown();
    if (box?.place !== placeInView) showChosen();
  }

  function showChosen() {
    placeInView = run[0]?.place;
    document.documentElement.style.setProperty("--dock-height", `${dock.offsetHeight}px`);
    boxes().at(placeInView)?.input.parentElement.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  dock.addEventListener("click", ({ target, detail }) => {
    // After a tap, Enter means Next, and not the same key again.
    if (detail && target.matches("button")) target.blur();
    const { digit, pad: key, held, query: reply } = target.dataset;
    if (digit ?? key) press(digit ?? key);
    if (held) answer(held === "send");
    if (reply === "keep") finishScore({ isSure: true });
    if (reply === "retype") digits = query = "";
    draw();
  });
  pad.addEventListener("submit", (event) => {
    event.preventDefault();
    // Enter in a field submits with the form's first button, which is for pages with no script.
    const { value } = event.submitter;
    press(value !== "score" ? value : chooser.open ? "new" : "next", event.submitter);
    draw();
  });
  signOff.addEventListener("submit", (event) => {
    event.preventDefault();
    const { note } = signOff.elements;
    if (event.submitter.value === "confirm") return send("confirm", "Confirm", { mark: shown().mark });
    if (!note.value.trim()) return note.focus();
    send("dispute", `Dispute: ${note.value}`, { note: note.value });
    note.value = "";
    note.closest("details").open = false;
  });
  document.addEventListener("click", ({ target }) => {
    if (target.name !== "box") return;
    isUntouched = false;
    choose(boxes().at(target.value.split("|")[0]));
    draw();
  });
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("textarea, .newcomer input")) return;
    const isOnControl = event.key === "Enter" && event.target.matches("a, button, summary");
    const key = { Enter: "next", Backspace: "back", Delete: "clear", Escape: "close", s: "bowlers" }[event.key] ?? event.key;
    if (isOnControl || !/^([0-9av]|next|back|clear|close|bowlers)$/.test(key)) return;
    event.preventDefault();
    if (query && key === "next") finishScore({ isSure: true });
    else if (query && key === "back") digits = query = "";
    else if (!event.repeat) press(key);
    draw();
  });

  document.addEventListener("live:swap", () => isUntouched && chooseFirstEmpty());
  document.addEventListener("live:change", draw);
  new ResizeObserver(showChosen).observe(dock);
  chooseFirstEmpty();
  queue.start();

  // Entries are sent only by their own match's page, and the link may have moved on to the next match.
  try {
    const ending = queue.url.slice(queue.url.indexOf("/captains/"));
    const other = Object.keys(localStorage).find((url) => url !== queue.url && url.endsWith(ending));
    const notice = document.getElementById("elsewhere");
    notice.hidden = !other;
    if (other) notice.querySelector("a").href = other.replace(/entries\/$/, "");
  } catch {
    // A browser with no storage has kept nothing.
  }
})();
