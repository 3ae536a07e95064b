// Entries outlive the right to score, as when a match is closed. They are then shown, not lost unseen.
(() => {
  const notice = document.getElementById("stranded");
  const queues = notice.dataset.queues.split(" ").filter(Boolean).map((url) => new EntryQueue(url, () => {}));
  const WORDS = notice.querySelector("p").textContent;
  const button = notice.querySelector("button");
  let isPassedOn = false;

  function draw() {
    const lists = queues.map((queue) => Unsent.listWithGame(isPassedOn ? queue.dropped : queue.entries)).filter(Boolean);
    setText(notice.querySelector("p"), isPassedOn ? "Removed from this device:" : WORDS);
    setText(notice.querySelector("b"), lists.join(". "));
    setText(button, isPassedOn ? "Put back" : "I have passed them on");
    notice.hidden = !lists.length;
  }

  button.addEventListener("click", () => {
    for (const queue of queues) isPassedOn ? queue.putBack() : queue.drop(Infinity);
    isPassedOn = !isPassedOn;
    draw();
  });
  // With no answer there is no telling what was stored, so nothing is said.
  Promise.all(queues.map((queue) => queue.dropStored())).then(draw, () => {});
})();
