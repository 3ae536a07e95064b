// The number pad of a captain, or of a tournament's lane. Each box goes to the queue as it is finished, and the server works out the rest.
(() => {
  const BEST = 300;
  const dock = document.getElementById("dock");
  const part = (selector) => dock.querySelector(selector);
  const [pad, chooser, signOff] = [".pad", ".chooser", ".sign-off"].map(part);
  // A lane's pad has no chooser: it changes no lineup, and nobody confirms.
  const isForTeam = Boolean(chooser);
  const shown = () => document.getElementById("live").dataset;
  const queue = new EntryQueue(pad.getAttribute("action"), draw);
  const boxes = () => new Boxes(queue);

  let isDown = remembered("direction") === "down";
  // The boxes to type, as they were when the first was chosen, so that nobody else's entry can shift them.
  let run = [];
  // For Back: each box that was left, with any that were marked absent or vacant from it.
  let passed = [];
  let digits = "";
  // What must be answered before typing goes on: its words, and what a yes does.
  let query = null;
  // Kept apart from the queue's message, which the answer to an earlier entry would wipe.
  let message = "";
  let placeInView = null;

  const named = (box) => `${box.bowler}, game\u00a0${box.game}`;
  const tidy = (name) => name.trim().replace(/\s+/g, " ");
  const nameOn = (key) => tidy(key.querySelector("span").textContent);
  const bowlerKey = (name) =>
    [...chooser.querySelectorAll("[value^='bowler:']")].find((key) => nameOn(key).toLowerCase() === name.toLowerCase());

  function choose(box) {
    run = box ? [box, ...boxes().emptyAfter(box, isDown)] : [];
    digits = "";
    query = null;
    if (isForTeam) chooser.open = false;
  }

  // A number that is showing in a box is never dropped by moving away from it.
  function leaveFor(box) {
    if (digits && !query) finishScore();
    if (!query) choose(box && boxes().at(box.place));
  }

  function send(key, label, fields = {}, left = {}) {
    message = "";
    queue.add("none", { key, label, also: fields, boxes: left });
  }

  function sendBox(box, key, words, fields, left) {
    send(key, `${named(box)}: ${words}`, { box: [box.place, box.text, box.bowler].join("|"), ...fields }, left);
  }

  function moveOn(away = []) {
    passed.push({ place: run[0].place, away });
    run = run.slice(1).filter((box) => !away.some(({ place }) => place === box.place));
    digits = "";
  }

  function ask(text, yes, no, act) {
    query = { text, yes, no, act };
  }

  function reply(isYes) {
    const { act } = query;
    query = null;
    if (isYes) act();
    else digits = "";
  }

  function finishScore() {
    const [box] = run;
    const score = Number(digits);
    const store = () => {
      moveOn();
      sendBox(box, "score", score, { score }, { [box.place]: { bowler: box.bowler, text: String(score) } });
    };
    const { hasNewBowler, input } = boxes().at(box.place);
    const { from, below, average } = hasNewBowler ? { from: shown().usualFrom, below: shown().usualBelow } : input.dataset;
    if (score >= Number(from) && score < Number(below)) return store();
    ask(`${named(box)}: ${score} is unusual${average ? ` for an average of ${average}` : ""}.`, "It is right", "Type it again", store);
  }

  function typeDigit(digit) {
    if (isForTeam && run[0].bowler === Boxes.NOBODY) return (chooser.open = true);
    digits += digit;
    if (Number(digits) > BEST) {
      message = `${digits} is more than a perfect game. Type it again.`;
      digits = "";
    } else if (digits.length === 3 || Number(digits) * 10 > BEST) finishScore();
  }

  // These keys are beside the digits, so one slip must not take a score away.
  function removingScore(act) {
    const [box] = run;
    if (/^\d/.test(box.text)) ask(`${named(box)} has ${box.text}. Take it out?`, "Take it out", "Keep it", act);
    else act();
  }

  // In a team, absent and vacant hold for the rest of the night, as far as the row is empty.
  function markAway(key) {
    const [first] = run;
    const away = [first, ...boxes().onwards(first).filter((box) => isForTeam && box.game > first.game && box.isEmpty)];
    const bowler = key === "v" ? Boxes.NOBODY : first.bowler;
    moveOn(away);
    for (const box of away) sendBox(box, key, key === "v" ? "vacant" : isForTeam ? "absent" : "missed", {}, { [box.place]: { bowler, text: key } });
  }

  function putIn(box, key, name, fields) {
    choose(null); // This change of lineup is no surprise.
    sendBox(box, key, name, fields, boxes().withBowler(box, name));
    choose(boxes().at(box.place));
  }

  function addNewcomer() {
    const { new_name: name, new_average: average } = pad.elements;
    const typed = tidy(name.value);
    if (!typed) return name.focus();
    if (!average.reportValidity()) return;
    if (bowlerKey(typed)) return (message = `${typed} is in this season already. Choose them, or add an initial.`);
    putIn(run[0], "new", typed, { new_name: typed, new_average: average.value });
    name.value = average.value = "";
  }

  function clear(places) {
    for (const box of places.map((place) => boxes().at(place))) {
      if (!box.isEmpty) sendBox(box, "clear", "cleared", {}, { [box.place]: { bowler: box.bowler, text: "" } });
    }
    choose(boxes().at(places[0]));
  }

  // Takes back a digit, or an Absent or Vacant. Otherwise it returns to the last box.
  function back() {
    if (digits) return (digits = digits.slice(0, -1));
    const { place, away } = passed.pop() ?? {};
    const box = boxes().at(place);
    const before = box?.text === "v" && away.length > 0 && bowlerKey(away[0].bowler);
    if (before) putIn(box, before.value, away[0].bowler);
    else if (box?.text === "a" && away.length) clear(away.map((each) => each.place).filter((each) => boxes().at(each)?.text === "a"));
    else if (box) run = [box, ...run];
  }

  function press(key, button) {
    if (!run.length || query || (!isForTeam && ["v", "bowlers"].includes(key))) return;
    const [box] = run;
    message = "";
    if (/^\d$/.test(key)) typeDigit(key);
    else if (key === "next") digits ? finishScore() : moveOn();
    else if (key === "back") back();
    else if (key === "bowlers" || (isForTeam && box.bowler === Boxes.NOBODY && ["a", "clear"].includes(key))) chooser.open = !chooser.open;
    else if (key === "a" || key === "v") removingScore(() => markAway(key));
    else if (key === "clear") digits ? (digits = "") : removingScore(() => clear([box.place]));
    else if (key === "close") leaveFor(null);
    else if (key === "new") addNewcomer();
    else if (key.startsWith("bowler:")) putIn(box, key, nameOn(button));
    else if (key === "direction") {
      isDown = remembered("direction", isDown ? "across" : "down") === "down";
      run = [box, ...boxes().emptyAfter(box, isDown)];
    }
  }

  function answer(isYes) {
    const confirmed = ({ refusal, question, ...held }) => ({ ...held, also: { ...held.also, ...(question && { previewed: question }) } });
    if (isYes) queue.update(([held, ...rest]) => [confirmed(held), ...rest]);
    else queue.drop(1);
    queue.run();
  }

  // Scores are typed from memory of the order, so typing stops when that is no longer what is shown.
  function stopIfLineupChanged(now) {
    if (run.every((box) => now.at(box.place)?.bowler === box.bowler)) return;
    const unfinished = digits && `, and type ${run[0].bowler}’s score again`;
    message = `The lineup has changed. Check it, then tap a box to go on${unfinished}.`;
    passed = [];
    choose(null);
  }

  function drawQueue() {
    const { entries, isWaiting } = queue;
    const { refusal, question, label } = entries[0] ?? {};
    const held = refusal && (question ? refusal : `${label}. ${refusal}`);
    const told = [held, message].filter(Boolean).join(" ");
    setText(part(".refusal"), told);
    part(".refusal").hidden = !told;
    part(".held").hidden = !refusal;
    setText(part("[data-held=send]"), question ? "Yes" : "Try again");
    setText(part("[data-held=drop]"), question ? "No, drop it" : "Drop it");
    part(".waiting").hidden = !isWaiting;
    const words = refusal ? "until you choose" : "on this device only. Totals follow when the network is back";
    setText(part(".waiting p"), isWaiting ? `${entries.length} waiting, ${words}.` : "");
    queue.offerToPutBack(part(".dropped"));
    document.getElementById("live").classList.toggle("is-outrun", isWaiting);
  }

  function drawQuery() {
    part(".query").hidden = !query;
    for (const [selector, words] of [["p", "text"], ["[data-query=yes]", "yes"], ["[data-query=no]", "no"]]) {
      setText(part(`.query ${selector}`), query?.[words] ?? "");
    }
    for (const key of pad.querySelectorAll(".keypad button")) key.disabled = Boolean(query);
  }

  // Either captain may have added one since the page was made.
  function drawSubstitutes() {
    const [list, latest] = [part(".substitutes"), document.getElementById("substitutes").content];
    const listed = (keys) => [...keys.querySelectorAll("button")].map((key) => key.value + nameOn(key)).join();
    if (chooser.open || listed(list) === listed(latest)) return;
    const fresh = latest.cloneNode(true);
    // Only the page as it was first sent has their averages.
    for (const key of fresh.querySelectorAll("button:not(:has(small))")) {
      key.append(list.querySelector(`[value="${key.value}"] small`) ?? "");
    }
    list.replaceChildren(fresh);
  }

  function drawTeamParts(box) {
    drawSubstitutes();
    setText(part(".chooser .turn"), box ? `In place of ${box.bowler}, from game\u00a0${box.game}` : "");
    for (const roster of dock.querySelectorAll("[data-roster]")) roster.hidden = Number(roster.dataset.roster) !== box?.side;
    part(".confirm").hidden = !("canConfirm" in shown()) || queue.entries.length > 0;
    part(".sign-off details").hidden = "locked" in shown();
  }

  function draw() {
    const now = boxes();
    if ("locked" in shown()) choose(null);
    stopIfLineupChanged(now);
    const [box] = run;
    now.draw(box?.place, digits);
    drawQueue();
    drawQuery();
    if (isForTeam) drawTeamParts(box);
    // Quick taps on Back take back digits, or go back through boxes, but do not run from one into the other.
    part("[data-pad=back]").dataset.repeats = digits ? "digit" : passed.at(-1)?.away.length ? passed.at(-1).place : "box";
    pad.hidden = !box;
    signOff.hidden = Boolean(box);
    const caption = box && now.at(box.place).input.dataset.caption;
    setText(part(".pad .turn"), box ? named(box) + (caption ? `, ${caption}` : "") : "");
    setText(part("[data-pad=direction]"), isDown ? "↓ By game" : "→ By bowler");
    setText(part(".sign-off .turn"), queue.isWaiting ? "Not handed in yet." : shown().news);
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
    const { digit, pad: key, held, query: choice } = target.dataset;
    if (digit ?? key) press(digit ?? key);
    if (held) answer(held === "send");
    if (choice && query) reply(choice === "yes");
    draw();
  });
  pad.addEventListener("submit", (event) => {
    event.preventDefault();
    // Enter in a field submits with the form's first button, which is for pages with no script.
    const { value } = event.submitter;
    press(value !== "score" ? value : chooser?.open ? "new" : "next", event.submitter);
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
    message = "";
    leaveFor(boxes().at(target.value.split("|")[0]));
    draw();
  });
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("textarea, .newcomer input")) return;
    const isOnControl = event.key === "Enter" && event.target.matches("a, button, summary");
    const key = { Enter: "next", Backspace: "back", Delete: "clear", Escape: "close", s: "bowlers", b: "a" }[event.key] ?? event.key;
    if (isOnControl || !/^([0-9av]|next|back|clear|close|bowlers)$/.test(key)) return;
    event.preventDefault();
    if (query && ["next", "back"].includes(key)) reply(key === "next");
    else if (!event.repeat) press(key);
    draw();
  });

  document.addEventListener("live:change", draw);
  new ResizeObserver(showChosen).observe(dock);
  const empty = boxes().all.filter((box) => box.isOwn && box.needsTotal);
  choose(isDown ? empty.sort((one, other) => one.game - other.game)[0] : empty[0]);
  queue.start();
})();
