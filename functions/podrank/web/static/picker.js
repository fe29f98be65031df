// Counts the players while they are picked, so that nobody has to send the form to learn that one is too few.

const form = /** @type {HTMLFormElement} */ (document.getElementById('picker'));
const button = /** @type {HTMLButtonElement} */ (form.querySelector('button'));

function recount() {
  const chosen = new FormData(form);
  const players = chosen.getAll('name').length + Number(chosen.get('new'));
  button.disabled = players < 2;
  button.textContent = players < 2 ? 'Pick at least two players' : `Show win chances for ${players}`;
}

form.addEventListener('change', recount);
addEventListener('pageshow', recount);
recount();
