// Fetching Python's files, in the worker. A browser may have cached a host's wrong answer, so what
// turns out damaged is asked for once more, past that cache.
const download = fetch.bind(self);

/**
 * @template T
 * @param {string} url
 * @param {(response: Response) => Promise<T>} read fails if the file is damaged
 */
export const fetched = (url, read) =>
  download(url)
    .then(read)
    .catch(() => download(url, { cache: "reload" }).then(read));

/**
 * The checksum at a gzip file's end shows that it is whole.
 * @param {string} url
 * @param {(bytes: number) => void} arrived
 */
export const unpacked = (url, arrived) =>
  fetched(`${url}.bin`, ({ body }) => {
    const counted = new TransformStream({
      transform(chunk, onward) {
        arrived(chunk.length);
        onward.enqueue(chunk);
      },
    });
    if (!body) throw new Error(`${url} is empty`);
    return new Response(body.pipeThrough(counted).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  });

/**
 * A worker can try an import only once, so the fresh copy serves the next worker.
 * @param {string} url
 */
export const imported = (url) =>
  import(url).catch(async (error) => {
    await (await download(url, { cache: "reload" })).blob();
    throw error;
  });
