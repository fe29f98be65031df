// Handing a text to the phone's share sheet. On plain HTTP there is none, and no clipboard either.

/**
 * Gives what to tell the user, if anything.
 * @param {string} text
 * @param {HTMLElement} shownIn Where the text is on the page, since the older way copies only what is selected.
 */
export async function share(text, shownIn) {
  try {
    if (navigator.share) return await navigator.share({ text }).then(() => '');
    await navigator.clipboard.writeText(text);
  } catch (error) {
    if (error instanceof DOMException && error.name === 'AbortError') return '';
    getSelection()?.selectAllChildren(shownIn);
    if (!document.execCommand('copy')) return 'It is selected. Copy it, and paste it into the chat.';
  }
  return 'Copied. Paste it into the chat.';
}
