// Several Bitdecks can share a host, and so one storage: a server at `/` and a site at `/site/`, say.
// Each has a prefix of its own for its keys.

/** That of a server at the host's root. Storage 1 gave it to every installation. */
const FIRST_PREFIX = "bitdeck:";

const isSite = "app" in document.documentElement.dataset;
const folder = new URL(isSite ? "../.." : "..", import.meta.url).pathname;

export const ownPrefix = isSite || folder !== "/" ? `bitdeck@${folder}:` : FIRST_PREFIX;

/**
 * Whether an entry is of no use to this kind of installation: the other kind's tables and progress.
 * @param {string} key
 */
function isForeign(key) {
  if (key.startsWith("table:")) return `${FIRST_PREFIX}site:${key}` in localStorage !== isSite;
  return isSite ? /^(learner$|former-learners$|class:|taught$)/.test(key) : key.startsWith("site:");
}

/**
 * A server leaves a site's seats alone, since that site may not have taken them over yet.
 * @param {string} key
 */
export const belongsElsewhere = (key) => ownPrefix === FIRST_PREFIX && isForeign(key);

/** On the first visit, copy what may be ours. It stays where it is, since it may be another's too. */
export function takeOverEarlierStorage() {
  const done = `taken over by ${ownPrefix}`;
  if (ownPrefix === FIRST_PREFIX || done in localStorage) return;
  for (const [stored, value] of Object.entries(localStorage)) {
    const key = stored.slice(FIRST_PREFIX.length);
    if (stored.startsWith(FIRST_PREFIX) && !isForeign(key) && !(ownPrefix + key in localStorage))
      localStorage.setItem(ownPrefix + key, value);
  }
  localStorage.setItem(done, "true");
}

/**
 * What a site erases must not live on in its earlier copy.
 * @param {string} key
 */
export function eraseEarlier(key) {
  if (key !== "site:progress") return;
  // Results that were shared with a server are left for that server to take over.
  // A site stored its code "THIS" in groups of three, which dropped the last letter.
  const isOurs = localStorage.getItem(`${FIRST_PREFIX}learner`) === '"THI"';
  const earlier = isOurs ? /^(site:progress$|results$|path|best:)/ : /^site:progress$/;
  for (const stored of Object.keys(localStorage))
    if (stored.startsWith(FIRST_PREFIX) && earlier.test(stored.slice(FIRST_PREFIX.length)))
      localStorage.removeItem(stored);
}
