// The first page: a file, a Sheet's link or the made-up log.

import { EXAMPLE, latestKept, removeKept, take } from './logs.js';
import { followHistory, visit } from './navigation.js';
import { START, placeOfLink } from './place.js';
import { attend, element } from './status.js';

const chooser = /** @type {HTMLInputElement} */ (element('#files'));

/** @param {string} file a log's id */
const openLog = (file) => visit({ ...START, file, isKeeper: true }, { isAfresh: true });

/** @param {FileList | null | undefined} list */
function openFiles(list) {
  const files = [...(list ?? [])];
  chooser.value = ''; // so that the same file can be chosen again, once it has more games
  if (files.length) attend(async () => openLog(await take(files)));
}

async function offerLatest() {
  const kept = await latestKept();
  element('#latest-log').hidden = !kept;
  if (!kept) return;
  element('#reopen').textContent = `Open the copy of ${kept.files.map((file) => file.name).join(', ')} again`;
  element('#reopen').onclick = () => attend(() => openLog(kept.id));
}

element('#unable').remove();
element('#start').addEventListener('shown', offerLatest);
element('#remove').addEventListener('click', () => removeKept().then(offerLatest));

chooser.addEventListener('change', () => openFiles(chooser.files));
addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
addEventListener('drop', (event) => {
  if (event.dataTransfer?.files.length) event.preventDefault();
  openFiles(event.dataTransfer?.files);
});

element('#sheet').addEventListener('submit', (event) => {
  event.preventDefault();
  const link = /** @type {HTMLInputElement} */ (element('#sheet input')).value;
  attend(async () => visit(placeOfLink(link), { isAfresh: true }));
});

element('#example').addEventListener('click', () => attend(() => openLog(EXAMPLE)));

followHistory();
openFiles(chooser.files); // one may have been chosen before this script arrived
