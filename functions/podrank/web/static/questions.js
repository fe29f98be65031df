// Shows the latest games in words while boxes are ticked or names are typed. The form works without it.

const MILLISECONDS_OF_QUIET = 150;
const NO_GAMES = 'No games can be made out yet. That may change with your next answers.';

const form = document.querySelector('form[data-preview]');
const preview = document.getElementById('preview');
let timer = 0;
let latest = 0;

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement} preview
 */
async function showGames(form, preview) {
  const turn = ++latest;
  const response = await fetch(form.dataset.preview ?? '', { method: 'POST', body: new FormData(form) });
  /** @type {{games?: string[]}} */
  const { games = [] } = await response.json();
  if (turn !== latest) return; // a later tick has its own reply on the way
  preview.textContent = games.join('\n') || NO_GAMES;
  preview.parentElement?.removeAttribute('hidden');
}

if (form instanceof HTMLFormElement && preview) {
  form.addEventListener('input', () => {
    clearTimeout(timer);
    timer = setTimeout(showGames, MILLISECONDS_OF_QUIET, form, preview);
  });
  showGames(form, preview);
}
