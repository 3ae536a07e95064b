// The recap grid: moving by keyboard, totals from the server, and a draft that outlives the page.
// It knows no rules, and never touches the box that has the focus.
(() => {
  const DRAFT = `recap:${location.pathname}`;
  const PAUSE_MS = 80;
  let isLeaving = false;

  // Storage can be full or switched off, and the grid must work all the same.
  const withStorage = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };

  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-forget-draft]")) return;
    withStorage((storage) => storage.removeItem(DRAFT));
    isLeaving = true;
  });

  const form = document.getElementById("recap");
  if (!form) return;
  const boxes = [...form.querySelectorAll(".box")];
  const gamesInRow = boxes[0]?.closest("tr").querySelectorAll(".box").length;

  // Beside each box, a hidden "mark:text" says what its editor was shown.
  const shown = (box) => box.nextElementSibling;
  const shownText = (box) => shown(box).value.replace(/^[^:]*:/, "");
  const isEdited = (box) => box.value.trim() !== shownText(box);

  const keptDraft = () => withStorage((storage) => JSON.parse(storage.getItem(DRAFT))) ?? [];

  function keepDraft() {
    const onOtherPages = keptDraft().filter(([id]) => !document.getElementById(id));
    const draft = [...onOtherPages, ...boxes.filter(isEdited).map((box) => [box.id, box.value, shown(box).value])];
    withStorage((storage) => (draft.length ? storage.setItem(DRAFT, JSON.stringify(draft)) : storage.removeItem(DRAFT)));
  }

  function restoreDraft() {
    for (const [id, text, wasShown] of keptDraft()) {
      const box = document.getElementById(id);
      if (box && !isEdited(box) && box.value !== text.trim()) [box.value, shown(box).value] = [text, wasShown];
    }
    keepDraft();
  }

  let timer;
  let edits = 0;

  function checkSoon(typing = "") {
    edits += 1;
    clearTimeout(timer);
    timer = setTimeout(check, PAUSE_MS, typing, edits);
  }

  async function check(typing, edit) {
    const body = new URLSearchParams([...new FormData(form), ["typing", typing]]);
    const html = await fetch(form.dataset.check, { method: "POST", body }).then((reply) => reply.text()).catch(() => "");
    if (edit !== edits) return;
    const fresh = new DOMParser().parseFromString(html, "text/html");
    const isAnswered = Boolean(fresh.getElementById("unsaved"));
    document.getElementById("offline").hidden = isAnswered;
    if (isAnswered) show(fresh);
  }

  function show(fresh) {
    const focused = document.activeElement;
    for (const part of fresh.querySelectorAll("[data-live]")) {
      const old = document.getElementById(part.id);
      if (old && old.innerHTML !== part.innerHTML) old.replaceChildren(...part.childNodes);
    }
    if (!focused.isConnected) document.getElementById(focused.id)?.focus();
    for (const box of boxes) {
      const answer = fresh.getElementById(box.id);
      if (!answer) continue;
      for (const name of ["class", "aria-invalid", "aria-label"]) box.setAttribute(name, answer.getAttribute(name));
      if (answer.matches(".unsaved") || box === focused) continue;
      // Someone else's score appears under the old mark, so that typing over it at speed still asks first.
      shown(box).value = isEdited(box) ? shown(answer).value : shown(box).value.replace(/:.*/, `:${answer.value}`);
      box.value = answer.value;
    }
    keepDraft();
  }

  function askForBowler(box) {
    const [, side, position, game] = box.id.split("-");
    box.value = textOnArrival;
    keepDraft();
    document.getElementById("change-bowler").open = true;
    form.elements.position.value = `${side}-${position}`;
    for (const tick of form.querySelectorAll("[name=games]")) tick.checked = Number(tick.value) >= Number(game);
    form.elements.bowler.focus();
  }

  let typingIn = null;
  let textOnArrival = "";

  form.addEventListener("keydown", (event) => {
    const at = boxes.indexOf(event.target);
    if (at < 0 && event.key === "Enter" && event.target.matches("select")) {
      event.preventDefault();
      return form.requestSubmit();
    }
    const step = { Enter: event.shiftKey ? -1 : 1, ArrowDown: gamesInRow, ArrowUp: -gamesInRow }[event.key];
    if (at < 0 || !step || event.isComposing) return;
    event.preventDefault();
    if (form.elements.bowler && event.target.value.trim().toLowerCase() === "s") return askForBowler(event.target);
    if (at + step >= 0) (boxes[at + step] ?? document.getElementById("save")).focus();
  });

  function arriveIn(box) {
    if (!boxes.includes(box)) return;
    textOnArrival = box.value;
    box.select();
  }

  form.addEventListener("focusin", ({ target }) => arriveIn(target));
  form.addEventListener("focusout", ({ target }) => {
    if (target !== typingIn) return;
    typingIn = null;
    checkSoon();
  });
  form.addEventListener("input", ({ target }) => {
    if (!target.closest(".boxes")) return;
    typingIn = boxes.includes(target) ? target : null;
    keepDraft();
    checkSoon(target.name);
  });
  form.addEventListener("submit", () => (isLeaving = true));
  window.addEventListener("beforeunload", (event) => {
    if (!isLeaving && boxes.some(isEdited)) event.preventDefault();
  });

  restoreDraft();
  arriveIn(document.activeElement);
  if (boxes.some(isEdited)) checkSoon();
})();
