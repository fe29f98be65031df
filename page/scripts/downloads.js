// Fetches the page's large files, and keeps them for next time. Their folder's name changes whenever they do.

const FOLDER = new URL('.', import.meta.url).href;
const PAGE = new URL('..', import.meta.url).href;

export class CannotLoad extends Error {}

/** This build's cache, once those of the page's other builds are deleted. */
async function openCache() {
  const others = (await caches.keys()).filter((name) => name !== FOLDER && name.replace(/[^/]+\/$/, '') === PAGE);
  await Promise.all(others.map((name) => caches.delete(name)));
  return caches.open(FOLDER);
}

// There is none on plain HTTP, or where the browser is told to store nothing.
const opening = openCache().catch(() => undefined);

/**
 * Resolves once the whole file is there.
 * @param {string} url
 * @param {(bytes: number) => void} count is told of each part that arrives
 */
export async function fetchKept(url, count = () => {}) {
  const cache = await opening;
  const kept = await cache?.match(url).catch(() => undefined);
  if (kept) return kept;
  try {
    const { ok, body } = await fetch(url);
    if (!ok || !body) throw new CannotLoad();
    const counter = new TransformStream({
      transform(part, controller) {
        count(part.length);
        controller.enqueue(part);
      },
    });
    const file = await new Response(body.pipeThrough(counter)).blob();
    const response = new Response(file, { headers: { 'Content-Type': url.endsWith('.wasm') ? 'application/wasm' : '' } });
    cache?.put(url, response.clone()).catch(() => {}); // with a full disk, it is fetched again next time
    return response;
  } catch {
    throw new CannotLoad();
  }
}
