// Entries outlive the right to score, as when a match is closed. They are then shown, not lost unseen.
(() => {
  const notice = document.getElementById("stranded");
  const queues = notice.dataset.queues.split(" ").filter(Boolean).map((url) => new EntryQueue(url, () => {}));

  function draw() {
    const entries = queues.flatMap((queue) => queue.entries);
    setText(notice.querySelector("b"), entries.map(({ key, label }) => label ?? key.toUpperCase()).join(", "));
    notice.hidden = !entries.length;
  }

  notice.querySelector("button").addEventListener("click", () => {
    for (const queue of queues) queue.update(() => []);
    draw();
  });
  // With no answer there is no telling what was stored, so nothing is said.
  Promise.all(queues.map((queue) => queue.dropStored())).then(draw, () => {});
})();
