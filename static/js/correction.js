// The dialog that corrects a frame.
(() => {
  const dialog = document.getElementById("correction");
  const textBox = () => dialog.querySelector("[name=text]");
  let opener = null;

  // Marks the last count that is not a second ball, or takes its mark off.
  function toggleSplit(input) {
    const text = input.value.toUpperCase().replaceAll(" ", "");
    const rack = [...text.matchAll(/(S?)([1-9])[-\d/F]?|[-F][-\d/F]?/g)].findLast((found) => found[2]);
    input.value = rack ? text.slice(0, rack.index) + (rack[1] ? "" : "S") + text.slice(rack.index + rack[1].length) : `${text}S`;
    input.setSelectionRange(input.value.length, input.value.length);
  }

  dialog.addEventListener("htmx:afterSwap", () => {
    const input = textBox();
    // The dialog has its own keys, so a phone's keyboard need not cover it.
    input.inputMode = "none";
    if (!dialog.open) {
      opener = Live.focused();
      dialog.showModal();
    }
    input.select();
    input.focus();
  });
  dialog.addEventListener("click", (event) => {
    const input = textBox();
    const { mark, split } = event.target.dataset;
    if (mark === "") input.value = "";
    if (mark) input.setRangeText(mark, input.selectionStart, input.selectionEnd, "end");
    if (split !== undefined) toggleSplit(input);
    if ((mark ?? split) !== undefined && event.detail) input.focus();
    if (!event.target.matches("[data-close]")) return;
    event.preventDefault();
    dialog.close();
  });
  dialog.addEventListener("htmx:afterRequest", (event) => {
    if (!event.detail.successful) dialog.querySelector(".unsent").hidden = false;
  });
  // The browser gives the focus back only if the sheet has not been swapped meanwhile.
  dialog.addEventListener("close", () => Live.focus(opener));
  dialog.addEventListener("corrected", () => {
    dialog.close();
    Poll.now();
  });
})();
