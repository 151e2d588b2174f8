// The site's own files, from which its Python makes a homework's package.

/** @type {(path: string, integrity?: string) => Promise<Response>} */
function fetched(path, integrity) {
  const url = new URL(path, import.meta.url);
  return fetch(url, { integrity }).catch(() => fetch(url, { integrity, cache: "reload" }));
}

/** As the body that `package` in routes.py reads. */
export async function siteFiles() {
  /** @type {Record<string, string>} */
  const hashes = await (await fetched("../files.json")).json();
  const names = Object.keys(hashes).filter(
    (name) => !/\/(pages|print|collecting|editor)\/|^print-|^index\.html/.test(name),
  );
  const contents = await Promise.all(
    names.map(async (name) => (await fetched(`../../${name}`, `sha256-${hashes[name]}`)).blob()),
  );
  const sizes = JSON.stringify(names.map((name, index) => [name, contents[index].size]));
  return new Blob([sizes, "\n", ...contents]);
}
