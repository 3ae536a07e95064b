// Nobody leaves a page with unsent scores unawares. Its tab says so, and leaving asks first.
const Leaving = (() => {
  const AGREED_MS = 2000;
  const queues = [];
  const unsent = () => queues.filter((queue) => queue.isWaiting).flatMap((queue) => queue.entries);
  let agreedAt = 0;

  function drawTitle() {
    const { length } = unsent();
    document.title = (length ? `(${length} not sent) ` : "") + document.title.replace(Unsent.IN_TITLE, "");
  }
  for (const type of ["queue:change", "live:change"]) document.addEventListener(type, drawTitle);

  // Safari on a phone never asks by itself, so links do.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || event.defaultPrevented || !unsent().length) return;
    const question = `These scores have not been sent: ${Unsent.list(unsent())}.\n\n${Unsent.RISK} Leave this page anyway?`;
    if (link.pathname === location.pathname || confirm(question)) agreedAt = Date.now();
    else event.preventDefault();
  });
  window.addEventListener("beforeunload", (event) => {
    if (unsent().length && Date.now() - agreedAt > AGREED_MS) event.preventDefault();
  });

  return { watch: (queue) => queues.push(queue) };
})();
