// Shows the working behind a figure in a dialog. Without this, or if it fails, the link opens as a page.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a.why");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const html = await fetch(link.href).then((reply) => reply.text()).catch(() => "");
  const working = new DOMParser().parseFromString(html, "text/html").getElementById("working");
  if (!working) return location.assign(link.href);
  if (document.querySelector("dialog[open]")) return;

  const dialog = document.createElement("dialog");
  const close = Object.assign(document.createElement("button"), { textContent: "Close" });
  dialog.ariaLabel = working.querySelector("h1").textContent;
  working.tabIndex = -1;
  working.autofocus = true;
  working.append(close);
  dialog.append(working);
  dialog.addEventListener("click", ({ target }) => [dialog, close].includes(target) && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
});
