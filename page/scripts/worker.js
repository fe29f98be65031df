// Runs Python beside the page, and answers what python.js asks. It has no logic of Podrank's own.

import { CannotLoad, fetchKept } from './downloads.js';

const LIBRARY = '/podrank/first.zip';
const LATER = '/podrank/later';
const MILLISECONDS_UNTIL_IDLE = 1000;

/** @typedef {import('./python.js').Log} Log */

/** @type {Promise<any>} */
let started;
/** @type {Promise<void> | undefined} */
let rest;
/** @type {{id: string, site: any} | undefined} */
let opened;
let idle = 0;

/** @param {string} name */
const urlOf = (name) => new URL(name, import.meta.url).href;

/** @param {Record<string, number>} sizes of the page's files */
async function start(sizes) {
  const names = ['pyodide.asm.wasm', 'python_stdlib.zip', 'first.zip', 'pyodide-lock.json'];
  const total = names.reduce((sum, name) => sum + sizes[name], 0);
  let loaded = 0;
  const count = (/** @type {number} */ bytes) => postMessage({ progress: (loaded += bytes) / total });
  const files = new Map(names.map((name) => [urlOf(name), fetchKept(urlOf(name), count)]));
  const modules = Promise.all(['pyodide.mjs', 'pyodide.asm.mjs'].map((name) => import(urlOf(name)))).catch(() => {
    throw new CannotLoad();
  });
  // Pyodide only logs a download that fails, and then waits for ever. So it is given files that have arrived.
  const [[{ loadPyodide }]] = await Promise.all([modules, ...files.values()]);
  const plainFetch = fetch;
  globalThis.fetch = (url) => files.get(String(url)) ?? plainFetch(url);
  const pyodide = await Promise.race([loadPyodide({ indexURL: urlOf('.') }), failureOfWebAssembly()]);
  globalThis.fetch = plainFetch;
  pyodide.FS.mkdirTree(LATER);
  pyodide.FS.writeFile(LIBRARY, new Uint8Array(await (await files.get(urlOf('first.zip')))?.arrayBuffer() ?? []));
  pyodide.pyimport('sys').path.extend([LIBRARY, LATER]);
  pyodide.pyimport('podrank.web.browser.site');
  return pyodide;
}

/** Rejects if this browser cannot compile Pyodide's WebAssembly, and otherwise never settles. */
function failureOfWebAssembly() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...args) => {
      const instance = instantiate(...args);
      instance.catch(reject);
      return instance;
    };
  });
}

/** The packages that no first page needs. After a failure, the next call tries again. */
function loadTheRest() {
  rest ??= (async () => {
    const [pyodide, response] = await Promise.all([started, fetchKept(urlOf('later.zip'))]);
    pyodide.unpackArchive(await response.arrayBuffer(), 'zip', { extractDir: LATER });
    pyodide.pyimport('importlib').invalidate_caches();
  })().catch((error) => {
    rest = undefined;
    throw error;
  });
  return rest;
}

/**
 * @param {any} pyodide
 * @param {Log} log
 */
async function siteOf(pyodide, log) {
  if (opened?.id === log.id) return opened.site;
  const contents = await Promise.all(log.files.map((file) => file.arrayBuffer()));
  opened?.site.destroy();
  opened = undefined;
  pyodide.pyimport('shutil').rmtree('/log', true);
  const paths = log.files.map((file, index) => {
    pyodide.FS.mkdirTree(`/log/${index}`); // two files may have one name
    pyodide.FS.writeFile(`/log/${index}/${file.name}`, new Uint8Array(contents[index]));
    return `/log/${index}/${file.name}`;
  });
  const { Site } = pyodide.pyimport('podrank.web.browser.site');
  opened = { id: log.id, site: Site(paths, log.isKeeper, log.isASheet, `${LIBRARY}/templates`) };
  return opened.site;
}

/**
 * @param {Log} log
 * @param {import('./python.js').Request} request
 */
async function respond(log, { page, settings, form, isWhole = false }) {
  const pyodide = await started;
  const attempt = async () => {
    const reply = (await siteOf(pyodide, log)).respond(page, settings, form, isWhole);
    const plain = reply.toJs({ dict_converter: Object.fromEntries });
    reply.destroy();
    return plain;
  };
  try {
    return await attempt();
  } catch (error) {
    if (/** @type {{type?: string}} */ (error).type !== 'ModuleNotFoundError') throw error;
    await loadTheRest();
    if (opened?.id !== log.id) throw error; // another log is on the screen by now, and must stay open
    return attempt();
  }
}

addEventListener('message', async ({ data }) => {
  clearTimeout(idle);
  try {
    const reply = data.sizes ? void (await (started = start(data.sizes))) : await respond(data.log, data.request);
    postMessage({ id: data.id, reply });
    idle = setTimeout(() => loadTheRest().catch(() => {}), MILLISECONDS_UNTIL_IDLE); // whatever needs them says so
  } catch (error) {
    console.error(error);
    postMessage({ id: data.id, failure: error instanceof CannotLoad ? 'download' : data.sizes ? 'browser' : 'fault' });
  }
});
