// The manifest asks for the browser, but an iPhone may still open the site as an app. That has its own
// storage and none of the browser's buttons, so this supplies them, and opens no file in place of the page.
(() => {
  if (!navigator.standalone) return;
  const FILE = /\.(pdf|csv|xlsx|json|ics)$|\/download\/$/;
  const offer = make("div", { role: "status" });

  function button(label, act) {
    const made = make("button", { type: "button" }, label);
    made.addEventListener("click", act);
    return made;
  }

  function tell(...content) {
    offer.replaceChildren(make("div", { className: "notice" }, ...content));
    offer.scrollIntoView({ block: "nearest" });
  }

  function openLink() {
    const pasted = prompt("Links from mail and chats open in Safari, not here. Copy one, and paste it:");
    if (!pasted) return;
    const link = pasted.split(/\s+/).find((word) => word.startsWith(`${location.origin}/`));
    if (link) go(link);
    else tell(`That is not a link to this site. It must start with ${location.origin}/`);
  }

  const go = (url) => (FILE.test(new URL(url).pathname) ? fetchFile(url) : location.assign(url));

  async function fetchFile(url) {
    tell("Fetching the file…");
    try {
      const reply = await fetch(url);
      const type = reply.headers.get("Content-Type").split(";")[0];
      if (type === "text/html") return location.assign(url); // A page that says why there is no file.
      if (!reply.ok) throw new Error(reply.statusText);
      const name = reply.headers.get("Content-Disposition")?.match(/filename="(.+?)"/)?.[1];
      offerFile(new File([await reply.blob()], name ?? new URL(url).pathname.split("/").findLast(Boolean), { type }));
    } catch {
      tell("The file could not be fetched. Check the connection, and try again.");
    }
  }

  // The share sheet opens only straight after a tap, and only over HTTPS.
  function offerFile(file) {
    const save = navigator.canShare?.({ files: [file] })
      ? button("Save, print or send", () => navigator.share({ files: [file] }).catch(() => {}))
      : make("a", { className: "button", href: URL.createObjectURL(file), download: file.name, target: "_blank" }, "Save");
    save.classList.add("primary");
    tell(make("p", {}, `${file.name} is ready.`), make("div", { className: "row" }, save));
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (link?.protocol !== location.protocol || link.host !== location.host || !FILE.test(link.pathname)) return;
    event.preventDefault();
    fetchFile(link.href);
  });

  const buttons = [button("‹ Back", () => history.back()), button("Reload", () => location.reload()), button("Open a link", openLink)];
  const bar = make("nav", { id: "app-bar", className: "no-print", ariaLabel: "App" }, make("div", { className: "row" }, ...buttons), offer);
  document.getElementById("main").prepend(bar);
})();
