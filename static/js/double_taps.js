// A double tap is one tap, on every page. Its second half acts neither on the same control again, nor on
// whatever has taken that control's place, even on the next page.
// Keys that are meant to be hit quickly have data-repeats. They act again while its value stays the same.
(() => {
  const DOUBLE_TAP_MS = 500;
  // Nobody can see a new control and mean to tap it in less.
  const REACTION_MS = 300;
  // How long a tap may wait for a slow answer to change what is under it.
  const WAIT_MS = 10 * 1000;
  const FINGER_PX = 30;
  const STORED = "tap";
  const CONTROLS = "a, button, summary, input, select, textarea, label, dialog";
  const TICKS = "[type=checkbox], [type=radio]";
  const ACTS_ONCE = `a, button, summary, [type=submit], ${TICKS}`;

  // The last tap that acted. Until this page has had one, it is the last page's.
  let first;
  let isDropping = false;

  const clock = (time = performance.now()) => performance.timeOrigin + time;

  function controlOf(element) {
    const found = element?.closest(CONTROLS);
    return found?.control ?? found;
  }

  const controlAt = (x, y) => controlOf(document.elementFromPoint(x, y));

  // The controls within a finger's reach, and where each stands.
  function around(x, y) {
    const offsets = [-1, -0.5, 0, 0.5, 1].map((part) => part * FINGER_PX);
    const found = offsets.flatMap((across) => offsets.map((down) => document.elementFromPoint(x + across, y + down)));
    const drawn = found.map((element) => element?.closest("label") ?? controlOf(element)).filter(Boolean);
    return [...new Set(drawn)].map((each) => ({ control: controlOf(each), box: each.getBoundingClientRect() }));
  }

  function fromLastPage() {
    try {
      return JSON.parse(sessionStorage.getItem(STORED));
    } catch {
      return null;
    }
  }

  function isSecondHalf({ control, x, y, at }) {
    if (!first || !control || Math.hypot(x - first.x, y - first.y) >= FINGER_PX) return false;
    if (at - first.at >= DOUBLE_TAP_MS && at - first.changedAt >= REACTION_MS) return false;
    if (control === first.control) {
      const { repeats } = control.dataset;
      return control.matches(ACTS_ONCE) && (repeats === undefined || repeats !== first.repeats);
    }
    const stoodHere = ({ box }) => x >= box.left - 2 && x <= box.right + 2 && y >= box.top - 2 && y <= box.bottom + 2;
    return !first.around?.some((each) => each.control === control && stoodHere(each));
  }

  function stop(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  // A finger sends this too. Unlike a click it comes once for a label, and before the focus moves.
  function onPress(event) {
    if (event.button) return;
    if (first === undefined) first = fromLastPage();
    const tap = { control: controlOf(event.target), x: event.clientX, y: event.clientY, at: clock(event.timeStamp) };
    isDropping = isSecondHalf(tap);
    if (isDropping) return stop(event);
    first = { ...tap, repeats: tap.control?.dataset.repeats, around: around(tap.x, tap.y), under: tap.control, changedAt: 0 };
  }

  const isAwaited = () => first?.around && clock() - first.at < WAIT_MS;

  function noteChange() {
    if (!isAwaited()) return;
    const under = controlAt(first.x, first.y);
    if (under !== first.under) Object.assign(first, { under, changedAt: clock() });
  }

  function keepForNextPage() {
    if (isAwaited() && first.under === first.control) first.changedAt = clock();
    try {
      if (first !== undefined) sessionStorage.setItem(STORED, JSON.stringify(first, ["x", "y", "at", "changedAt"]));
    } catch {
      // With no storage, only this page's taps are known.
    }
    first = undefined;
  }

  // Whoever has typed or scrolled since has moved on.
  function moveOn({ type, target }) {
    if (type === "input" && target.matches(TICKS)) return;
    first = null;
    isDropping = false;
  }

  const listen = (type, listener) => window.addEventListener(type, listener, { capture: true });
  listen("mousedown", onPress);
  // The keyboard's clicks have no detail.
  listen("click", (event) => isDropping && event.detail && stop(event));
  for (const type of ["keydown", "input", "wheel", "pointercancel"]) listen(type, moveOn);
  listen("pagehide", keepForNextPage);
  new MutationObserver(noteChange).observe(document, { subtree: true, childList: true, attributes: true });
})();
