// What this browser keeps: the latest chosen log, and earlier settings and answers. It is never sent anywhere.

const NAME = 'podrank';

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Gives undefined where the browser stores nothing. The page then works until it is reloaded.
 * @param {(store: IDBObjectStore) => IDBRequest} use
 */
async function inStore(use) {
  try {
    const opening = indexedDB.open(NAME);
    opening.onupgradeneeded = () => opening.result.createObjectStore(NAME);
    const database = await resultOf(opening);
    return await resultOf(use(database.transaction(NAME, 'readwrite').objectStore(NAME))).finally(() => database.close());
  } catch {
    return undefined;
  }
}

/** @param {string} key */
export const stored = (key) => inStore((store) => store.get(key));

/**
 * @param {string} key
 * @param {unknown} value
 */
export const store = (key, value) => inStore((store) => store.put(value, key));

export const removeAll = () => inStore((store) => store.clear());
