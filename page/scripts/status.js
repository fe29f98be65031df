// What the page says about itself: that it is loading or working, or what went wrong.

const MILLISECONDS_UNNOTICED = 300;

/** @param {string} selector */
export function element(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** Its message is for the user, and says what to do next. */
export class Trouble extends Error {
  /**
   * @param {string} message
   * @param {string} [download] the address from which the user can fetch the Sheet by hand
   */
  constructor(message, download) {
    super(message);
    this.download = download;
  }
}

/** @type {number | undefined} the share of Python that has arrived, until it has started */
let loaded;
let slowTasks = 0;

function update() {
  const bar = element('#waiting progress');
  element('#waiting').hidden = loaded === undefined && !slowTasks;
  const meanwhile = slowTasks ? 'The ratings come next. Later visits are quicker.' : 'You can choose your log now.';
  element('#waiting span').textContent = loaded === undefined ? 'Working…' : `Loading Podrank. ${meanwhile}`;
  if (loaded && loaded < 1) bar.setAttribute('value', String(loaded));
  else bar.removeAttribute('value');
}

/** @param {number | undefined} share */
export function showProgress(share) {
  loaded = share;
  update();
}

/** @param {unknown} [error] none hides the message */
export function showTrouble(error) {
  const trouble = error instanceof Trouble ? error : new Trouble('Podrank hit a fault of its own. Reload this page.');
  if (error && trouble !== error) console.error(error);
  element('#trouble').hidden = !error;
  element('#trouble span').textContent = error ? trouble.message : '';
  element('#export').hidden = !trouble.download;
  element('#export').setAttribute('href', trouble.download ?? '');
  if (error) scrollTo(0, 0);
}

/**
 * Runs something that the user is waiting for, and says so if it is slow or fails.
 * @param {() => Promise<unknown>} task
 */
export async function attend(task) {
  let isSlow = false;
  const timer = setTimeout(() => {
    isSlow = true;
    slowTasks++;
    update();
  }, MILLISECONDS_UNNOTICED);
  await task().catch(showTrouble);
  clearTimeout(timer);
  if (isSlow) slowTasks--;
  update();
}
