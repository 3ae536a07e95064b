// Entries are sent only by their own page, so every other page says that they are waiting.
const Unsent = (() => {
  const IN_TITLE = /^\(\d+ not sent\) /;
  // Safari does so to a site that has not been opened for seven days.
  const RISK = "They are only on this device, which may delete them after a week.";

  // Such as "Ann, frame 1: 7, /; Bob, frame 1: X".
  function list(entries) {
    const words = entries.map(({ key, label = key.toUpperCase(), whose }, index) => {
      if (whose && whose === entries[index - 1]?.whose) return `, ${label}`;
      return `${index ? "; " : ""}${whose ? `${whose}: ` : ""}${label}`;
    });
    return words.join("");
  }

  function listWithGame(entries) {
    const game = entries[0]?.also?.game;
    return (game ? `Game ${game}, ` : "") + list(entries);
  }

  const pageOf = (url) => url.replace(/(sides\/\d+\/)?entries\/$/, "");

  function noticeOf(url) {
    const stored = localStorage.getItem(url);
    const [heading, button] = [make("span"), make("button")];
    const notice = make(
      "div",
      { className: "notice warning" },
      make("p", {}, heading, make("b", {}, listWithGame(JSON.parse(stored)))),
      make("div", { className: "row" }, make("a", { className: "button primary", href: pageOf(url) }, "Open that page"), button),
    );
    let isDiscarded = false;
    const draw = () => {
      setText(heading, isDiscarded ? "Discarded: " : `Scores have not been sent. ${RISK} `);
      setText(button, isDiscarded ? "Put back" : "Discard them");
    };
    button.addEventListener("click", () => {
      if (isDiscarded) localStorage.setItem(url, stored);
      else if (confirm("Discard these scores, which have not been sent?")) localStorage.removeItem(url);
      else return;
      isDiscarded = !isDiscarded;
      draw();
    });
    // Their page is open in another tab, and has sent them or added to them.
    window.addEventListener("storage", ({ key, newValue }) => {
      if (key === url && notice.isConnected) notice.replaceWith(...(newValue ? [noticeOf(url)] : []));
    });
    draw();
    return notice;
  }

  try {
    const urls = Object.keys(localStorage).filter((key) => key.endsWith("/entries/") && pageOf(key) !== location.pathname);
    const notices = make("div", { id: "elsewhere", className: "no-print" }, ...urls.map(noticeOf));
    if (urls.length) document.getElementById("main").prepend(notices);
  } catch {
    // A browser with no storage has kept nothing.
  }

  return { IN_TITLE, RISK, list, listWithGame };
})();
