// The page's side of worker.js.

import { Trouble, showProgress } from './status.js';

/**
 * @typedef {{id: string, files: File[], isKeeper: boolean, isASheet: boolean, name: string}} Log
 * @typedef {{page: string, settings: string[], form?: string, isWhole?: boolean}} Request
 * @typedef {{page: string, settings: string[], status: number, type: string, body: Uint8Array<ArrayBuffer>,
 *   filename: string, headersKey: string, answersToOffer: string[], chosen: string[]}} Reply
 */

export const [OK, NOT_FOUND] = [200, 404];

/** @type {Record<string, string>} */
const FAILURES = {
  download: 'Part of Podrank did not arrive. Check your connection, allow this page in any blocker, and reload it.',
  browser: 'This browser cannot run Podrank. Update it, or try a current Chrome, Edge, Firefox or Safari.',
  fault: 'Podrank hit a fault of its own, or ran out of memory. Reload this page. If it happens again, try a computer.',
};

/** @type {Map<number, (data: {reply?: Reply, failure?: string}) => void>} */
const waiting = new Map();
let lastId = 0;
/** @type {Worker} */
let worker;

/**
 * @param {object} message
 * @returns {Promise<Reply>}
 */
function send(message) {
  return new Promise((resolve, reject) => {
    waiting.set(++lastId, ({ reply, failure }) =>
      failure ? reject(new Trouble(FAILURES[failure])) : resolve(/** @type {Reply} */ (reply)),
    );
    worker.postMessage({ id: lastId, ...message });
  });
}

async function start() {
  if (!globalThis.WebAssembly || !globalThis.Worker) throw new Trouble(FAILURES.browser);
  // A worker from a blob is held to this page's policy. One from a file would have none.
  const script = `import ${JSON.stringify(new URL('worker.js', import.meta.url))};`;
  worker = new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })), { type: 'module' });
  worker.addEventListener('message', ({ data }) => {
    if ('progress' in data) showProgress(data.progress);
    waiting.get(data.id)?.(data);
    waiting.delete(data.id);
  });
  worker.addEventListener('error', () => waiting.forEach((settle) => settle({ failure: 'download' })));
  showProgress(0);
  await send({ sizes: JSON.parse(document.body.dataset.sizes ?? '') });
}

export const started = start().finally(() => showProgress(undefined));

/**
 * @param {Log} log
 * @param {Request} request
 */
export async function ask(log, request) {
  await started;
  return send({ log, request });
}
