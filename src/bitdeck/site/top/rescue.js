// For when the site's own scripts cannot run. It has no version, and is plain enough for any browser.
/** @param {string} id */
function show(id) {
  const line = document.getElementById(id);
  if (line) line.hidden = false;
}

/** @param {string} address */
const afresh = (address) =>
  fetch(address, { cache: "reload" })
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");

/** The browser may have cached a host's wrong answer for a script. */
function renewScripts() {
  const asked = performance.getEntriesByType("resource").map((entry) => entry.name);
  return Promise.all(Array.from(new Set(asked.filter((name) => /\.(js|css)$/.test(name))), afresh));
}

/** The browser may also have kept a page whose files the host has since replaced. */
function isOutdated() {
  const version = String(document.documentElement.dataset.app);
  return afresh("index.html").then((page) => page.includes("data-app=") && !page.includes(version));
}

/** A page that is itself a reload does not reload again. */
function rescueScripts() {
  const visit = /** @type {PerformanceNavigationTiming} */ (performance.getEntriesByType("navigation")[0]);
  Promise.all([isOutdated(), renewScripts()]).then(([outdated]) => {
    if (outdated || (visit && visit.type !== "reload")) location.reload();
    else show("cannot-start");
  });
}

addEventListener("DOMContentLoaded", () => {
  if (location.protocol === "file:") show("needs-host");
});
addEventListener(
  "error",
  (event) => event.target instanceof HTMLScriptElement && location.protocol !== "file:" && rescueScripts(),
  true,
);
addEventListener("cannot-start", () => {
  show("cannot-start");
  renewScripts();
  isOutdated().then((outdated) => outdated && location.reload());
});
addEventListener("click", ({ target }) => {
  const pressed = target instanceof Element && target.id === "start-again";
  if (pressed && dispatchEvent(new Event("start-again", { cancelable: true }))) location.reload();
});
