// Shows each button that has data-copy, and makes it copy the text of the element with that id.
// Without scripts, a tap on the text selects it.

const MILLISECONDS_TO_SAY_SO = 2000;

for (const button of document.querySelectorAll('button[data-copy]')) {
  const source = document.getElementById(button.getAttribute('data-copy') ?? '');
  const label = button.textContent;
  if (!source || !navigator.clipboard) continue;
  button.removeAttribute('hidden');
  button.addEventListener('click', async () => {
    try {
      await navigator.clipboard.writeText(source.textContent ?? '');
      button.textContent = 'Copied';
    } catch {
      source.removeAttribute('hidden');
      getSelection()?.selectAllChildren(source);
      button.textContent = 'Selected: copy it';
    }
    setTimeout(() => (button.textContent = label), MILLISECONDS_TO_SAY_SO);
  });
}
