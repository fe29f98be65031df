/**
 * Podrank for Google Sheets: a menu, some triggers and a few HTTP calls. All rating happens in the function.
 *
 * @OnlyCurrentDoc
 */

/** @typedef {{url: string, spreadsheet_id: string, key: string, account: string | null}} Connection */
/** @typedef {{settled?: boolean, changed?: boolean, games?: number, problems?: number}} Counts */
/** @typedef {{added?: string[], settings?: number, players?: number, columns?: number, offers?: string[], blocked?: string[]}} Additions */
/** @typedef {Counts & Additions & {url?: string, qr?: string, screen?: string, code?: string, error?: {code: string, account?: string}}} Reply */
/** @typedef {{status: number, body: Reply, error: string}} Answer A status of 0 is no answer at all. */
/** @typedef {GoogleAppsScript.Spreadsheet.Sheet} Sheet */

// These match podrank: sheets/script.py and structure.py, web/entry and web/joining, sections/standings.py and
// reading_tab.py.
const VERSION = 5;
const MARK_KEY = 'podrank.tab';
const LINK_KEY = 'podrank.link';
const PAUSED_KEY = 'podrank.paused';
const UNRATED_KEY = 'podrank.unrated';
const ENTRY_KEY = 'podrank.entry';
const PROOF_KEY = 'podrank.proof';
const ENTERED = 'entered'; // in a tab's mark, in place of an output's number
const OWNER_DIGITS = 32; // of the hash of the spreadsheet's id, which the link's mark starts with
const STANDINGS_NUMBER = '0';
const READING_NUMBER = '10';
const READING_COLUMNS = { choice: 1, settings: 4 };
const ONE_OF_SEVERAL = '+ '; // starts the settings cell of a box that is ticked along with others
const DONE = ': the ticks'; // ends that of the box below them, which sends them all
const CELLS = { status: 'A1', link: 'C3' };

const ON = 'true x yes y 1 1.0 on ✓ ✔ ☑ ✅ wahr vrai verdadero waar vero verdadeiro ja oui sí sì si sim'.split(' ');
const OFF = ['', ...'- false no n 0 0.0 off ☐ falsch faux falso onwaar nein non não nee'.split(' ')];

const CODE_PREFIX = 'podrank1.';
const INVITE_LINK = /^(https:\/\/[\w.:/-]+?|http:\/\/(?:127\.0\.0\.1|localhost):\d+)\/i\/([\w-]+)\/?(?:[?#].*)?$/;
const NOT_SHARED = 'not_shared';
const CONNECTING_FAULTS = [NOT_SHARED, 'unproved', 'too_many_connects', 'busy', 'quota', 'unavailable'];
const SHARING_WAITS_MS = [2000, 3000, 5000, 10000, 20000];
/** @type {Record<string, string>} */
const OFFERS = {
  titles: 'Do you play more than one game? Yes adds a Title column to the log, and each title gets its own standings.',
  decks: 'Do you note decks, commanders or factions? Yes adds columns for them to the log, and they are rated too.',
};
const REFUSED = 422; // the function has already put the reason in the status line
const QUIET_MS = 2500;
const MOST_QUIET_WAITS = 4;
const BETWEEN_CALLS_MS = 12000; // all of a deployment's spreadsheets share about 25 calls a minute
const LASTING_FAULTS = ['api_disabled', 'scope', 'credentials', 'not_configured', 'rejected'];
const RETRY_WAITS_MS = [3000, 15000, 45000]; // together they outlast Google's one-minute quota window
const FETCH_SECONDS = 120;
const LAST_CALL_AFTER_MS = 200000; // a run is killed at six minutes
const TRY_AGAIN_AFTER_MS = 120000;
const HOUR_MS = 3600000;
const DORMANT_AFTER_MS = 72 * HOUR_MS;
const BETWEEN_DORMANT_CHECKS_MS = 11.5 * HOUR_MS; // twice a day, as the hourly trigger is not punctual
const SHAPE_CHANGES = ['INSERT_ROW', 'REMOVE_ROW', 'INSERT_COLUMN', 'REMOVE_COLUMN', 'INSERT_GRID', 'REMOVE_GRID'];
const OWN_WRITE_WITHIN_MS = 60000;
const MINUTES_BETWEEN_WATCHES = 5;
const MOST_QUICK_WATCHES = 6; // a fault that lasts longer is tried once an hour
const HANDLERS = ['podrankEdited', 'podrankChanged', 'podrankSubmitted', 'podrankHourly', 'podrankWatch', 'podrankRetry'];
const CONNECT_AGAIN = ' Then choose Podrank > Connect again.';
const LINKS_ENDED = ' Its public link and phone link have ended, so hand out new ones afterwards.';
const NOT_CONNECTED =
  'This spreadsheet is not connected to Podrank, so these ratings do not update. On a computer, choose Podrank > Connect.';

// Simple triggers. They run without consent, in copies too, and cannot call out.

function onOpen() {
  SpreadsheetApp.getUi()
    .createMenu('Podrank')
    .addItem('Recalculate', 'recalculate')
    .addItem('Phone link...', 'showPhoneLink')
    .addItem('Replace the phone link', 'replacePhoneLink')
    .addItem('End the phone link', 'endPhoneLink')
    .addSeparator()
    .addItem('Connect...', 'connect')
    .addItem('Set up tabs', 'setUpTabs')
    .addItem('Set up tabs for a quiz', 'setUpQuizTabs')
    .addItem('Automatic updates on/off', 'toggleAutomaticUpdates')
    .addItem('Disconnect', 'disconnect')
    .addToUi();
  sayIfNotConnected_();
}

/** A phone never runs onOpen. */
function onEdit() {
  sayIfNotConnected_();
}

// The menu.

function recalculate() {
  if (!requireConnection_()) return;
  watchPhones_();
  announce_(update_(true));
}

function connect() {
  ScriptApp.requireAllScopes(ScriptApp.AuthMode.FULL);
  const ui = SpreadsheetApp.getUi();
  const help = 'Paste your invite link, or a code from the host. The host can then read and edit this spreadsheet.';
  const reply = ui.prompt('Connect to Podrank', help, ui.ButtonSet.OK_CANCEL);
  if (reply.getSelectedButton() !== ui.Button.OK) return;
  const pasted = reply.getResponseText().replace(/\s/g, '');
  const invite = INVITE_LINK.exec(pasted);
  const connection = invite ? acceptInvite_(invite[1], invite[2]) : acceptCode_(pasted);
  if (!connection) return;
  const earlier = connection_()?.account;
  if (earlier && connection.account && earlier !== connection.account) unshare_(earlier, 'The earlier host is still an editor.');
  store_().setProperty('connection', JSON.stringify(connection));
  forgetPhoneLink_();
  installTriggers_(true);
  const { body, error } = onceShared_(() => post_('/setup', { connecting: true }));
  if (body.error?.code === NOT_SHARED) ui.alert(error + CONNECT_AGAIN);
  else announce_(update_(true), error ? 'Connected, but no tabs could be added: try Set up tabs. ' : additions_(body));
}

function setUpTabs() {
  setUp_(false);
}

function setUpQuizTabs() {
  setUp_(true);
}

function toggleAutomaticUpdates() {
  if (!requireConnection_()) return;
  ScriptApp.requireAllScopes(ScriptApp.AuthMode.FULL);
  const automatic = !isAutomatic_();
  installTriggers_(automatic);
  watchPhones_();
  if (automatic) announce_(update_(true), 'Automatic updates are on. ');
  else toast_('Automatic updates are off. Recalculate still works, in the menu and in Settings.');
}

function disconnect() {
  const connection = requireConnection_();
  if (!connection) return;
  removeTriggers_(HANDLERS);
  // Unsharing is not enough to end the links: anyone can read a spreadsheet that is shared by link.
  [LINK_KEY, PAUSED_KEY, UNRATED_KEY, PROOF_KEY].forEach(removeMarks_);
  forgetPhoneLink_();
  ['connection', 'installation', 'automatic'].forEach((key) => store_().deleteProperty(key));
  const { error } = send_(`${connection.url}/disconnect`, { 'X-Podrank-Key': connection.key }, {});
  sayIfNotConnected_();
  const news = error ? 'Disconnected. Its links may still show ratings for up to ten minutes.' : 'Disconnected.';
  if (unshare_(connection.account, news)) toast_(`${news} Your tabs are as they were.`);
}

// Connecting. The invite is never stored, because a copy of a spreadsheet takes the script along.

/**
 * Only an editor can leave a hash in the spreadsheet, so the function gives the key to whoever knows the text behind it.
 * @param {string} url
 * @param {string} invite
 * @returns {Connection | null}
 */
function acceptInvite_(url, invite) {
  const proof = Utilities.getUuid();
  toast_('Connecting. This takes a few seconds.');
  removeMarks_(PROOF_KEY);
  addMark_(PROOF_KEY, proof);
  try {
    let sharedWith = '';
    const { body, error } = onceShared_(() => {
      const answer = send_(`${url}/connect`, {}, { invite, proof });
      const account = answer.body.error?.account;
      if (account && !sharedWith) {
        share_(account);
        sharedWith = account;
      }
      return answer;
    });
    const connection = decode_(body.code ?? '');
    if (!connection) {
      const isStillToShare = body.error?.code === NOT_SHARED;
      if (sharedWith && !isStillToShare) unshare_(sharedWith, 'Podrank is still an editor.');
      SpreadsheetApp.getUi().alert(`Not connected. ${error}${isStillToShare ? CONNECT_AGAIN : ''}`);
      return null;
    }
    // Podrank can read a spreadsheet that is shared by link, so it may not have had to ask.
    if (connection.account && !sharedWith) share_(connection.account);
    return { ...connection, url };
  } finally {
    removeMarks_(PROOF_KEY);
  }
}

/**
 * @param {string} code
 * @returns {Connection | null}
 */
function acceptCode_(code) {
  const connection = decode_(code);
  if (connection?.spreadsheet_id !== spreadsheet_().getId()) {
    SpreadsheetApp.getUi().alert(
      connection
        ? 'That code is for another spreadsheet. Use an invite link, or a code made from the address of this one.'
        : `That is not a whole invite link or Podrank code. Copy all of it: it starts with "https://" or "${CODE_PREFIX}".`,
    );
    return null;
  }
  if (connection.account) share_(connection.account);
  return connection;
}

/** @param {string} account */
function share_(account) {
  try {
    spreadsheet_().addEditor(account);
  } catch (error) {
    const advice = `Copy this address, close this box, click Share, and add it as an Editor: ${account}`;
    SpreadsheetApp.getUi().alert(`Podrank could not share this spreadsheet by itself. ${advice}`);
  }
}

/**
 * Returns whether it worked. If not, it says what to do, after `news`.
 * @param {string | null} account
 * @param {string} news
 */
function unshare_(account, news) {
  try {
    spreadsheet_().removeEditor(account || '');
    return true;
  } catch (error) {
    SpreadsheetApp.getUi().alert(`${news} To end its access, click Share and remove ${account || "Podrank's service account"}.`);
    return false;
  }
}

/**
 * Sharing takes some seconds to reach all of Google, and so may a mark. Others may be connecting too.
 * @param {() => Answer} call
 */
function onceShared_(call) {
  for (const wait of SHARING_WAITS_MS) {
    const answer = call();
    if (!CONNECTING_FAULTS.includes(answer.body.error?.code ?? '')) return answer;
    Utilities.sleep(wait);
  }
  return call();
}

// The phone link. It works while the spreadsheet holds the hash of its secret, so it ends without the function.

function showPhoneLink() {
  if (!requireConnection_()) return;
  const kept = store_().getProperty('entry');
  const isLive = kept !== null && marks_(ENTRY_KEY).some((item) => item.getValue() === hashOf_(kept));
  const secret = isLive ? kept : Utilities.getUuid();
  const { body, error } = post_('/entry-link', { secret });
  const ui = SpreadsheetApp.getUi();
  if (!body.url || !body.qr) {
    ui.alert(error);
    return;
  }
  if (!isLive) {
    forgetPhoneLink_();
    store_().setProperty('entry', secret);
    addMark_(ENTRY_KEY, secret);
  }
  watchPhones_();
  ui.showModalDialog(HtmlService.createHtmlOutput(phoneDialog_(body.url, body.qr, body.screen)).setWidth(380).setHeight(540), 'Phone link');
}

// These two are in the menu because a dialog's buttons can fail for someone who is signed in to several accounts.

function replacePhoneLink() {
  if (!mayEndPhoneLink_()) return;
  forgetPhoneLink_();
  showPhoneLink();
}

function endPhoneLink() {
  if (!mayEndPhoneLink_()) return;
  forgetPhoneLink_();
  const answer = call_({}); // so that the function stops showing the page from its cache
  const delay = wasCarriedOut_(answer) ? '' : ' It may still show names and ratings for up to ten minutes.';
  toast_(`The phone link has ended.${delay} Games that were entered stay.`);
}

function mayEndPhoneLink_() {
  if (!marks_(ENTRY_KEY).length) return true;
  const ui = SpreadsheetApp.getUi();
  const question = 'The link and its QR code will stop working for everyone who has them. Go on?';
  return ui.alert('Phone link', question, ui.ButtonSet.YES_NO) === ui.Button.YES;
}

function forgetPhoneLink_() {
  removeMarks_(ENTRY_KEY);
  store_().deleteProperty('entry');
}

/**
 * @param {string} url
 * @param {string} qr
 * @param {string} [screen] An older deployment has none.
 */
function phoneDialog_(url, qr, screen) {
  /** @param {string} text */
  const escaped = (text) => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return `<div style="font: 14px/1.4 Arial, sans-serif">
    <p style="margin-top: 0">Anyone with this link can add and correct games, seat the tables, and see the players' names and ratings.</p>
    <img src="${escaped(qr)}" alt="QR code of the link" width="260" height="260" style="display: block; margin: auto">
    <input readonly aria-label="The link" value="${escaped(url)}" onfocus="this.select()" style="box-sizing: border-box; width: 100%">
    <p><a href="${escaped(url)}" target="_blank" rel="noreferrer">Open it</a></p>
    ${screen ? `<p><a href="${escaped(screen)}" target="_blank" rel="noreferrer">The screen</a>, for a TV and for players, shows the round and can change nothing.</p>` : ''}
    <p>To stop both for everyone, choose Replace or End the phone link in the Podrank menu.</p></div>`;
}

// Installed triggers. An event only ever means "rate everything again", because events can be dropped.

/** @param {GoogleAppsScript.Events.SheetsOnEdit} event */
function podrankEdited(event) {
  if (!isCurrentInstaller_()) return;
  watchPhones_();
  const sheet = event.range.getSheet();
  const output = outputNumber_(sheet);
  if (output === READING_NUMBER && takeAnswer_(event)) updateQuietly_();
  if (output !== null) return;
  const asked = isSettings_(sheet) && noteCheckboxes_(event);
  if (asked || isAutomatic_()) updateQuietly_();
}

/**
 * For changes that are no edit of a cell. A sort or a renamed tab is an OTHER, as the function's own write may be.
 * @param {GoogleAppsScript.Events.SheetsOnChange} event
 */
function podrankChanged(event) {
  const isTheirs = event.changeType === 'OTHER' && since_('called') > OWN_WRITE_WITHIN_MS;
  if (isTheirs || SHAPE_CHANGES.includes(event.changeType)) updateIfAutomatic_();
}

function podrankSubmitted() {
  updateIfAutomatic_();
}

/** Rows that other programs write fire no trigger. */
function podrankHourly() {
  if (!isCurrentInstaller_() || !isAutomatic_()) return;
  watchPhones_();
  if (since_('active') <= DORMANT_AFTER_MS || since_('called') >= BETWEEN_DORMANT_CHECKS_MS) checkOnce_();
}

/** A game from a phone leaves a mark until it is rated. The function cannot wake itself to try again, so this does. */
function podrankWatch() {
  if (!isCurrentInstaller_()) return;
  const tries = marks_(UNRATED_KEY).length ? Number(store_().getProperty('watch.tries')) + 1 : 0;
  store_().setProperty('watch.tries', String(tries));
  if (tries && (tries <= MOST_QUICK_WATCHES || since_('called') >= HOUR_MS)) checkOnce_();
  if (!marks_(ENTRY_KEY).length) removeTriggers_(['podrankWatch']);
}

/** Starts podrankWatch while there is a phone link. Only whoever connected can, as triggers belong to one account. */
function watchPhones_() {
  if (!marks_(ENTRY_KEY).length || !isCurrentInstaller_()) return;
  if (ScriptApp.getProjectTriggers().some((trigger) => trigger.getHandlerFunction() === 'podrankWatch')) return;
  ScriptApp.newTrigger('podrankWatch').timeBased().everyMinutes(MINUTES_BETWEEN_WATCHES).create();
}

/** A timed check does not try again, since a day has only 90 minutes of trigger time. */
function checkOnce_() {
  const lock = LockService.getDocumentLock();
  if (!lock.tryLock(0)) return;
  try {
    const answer = call_({ routine: true });
    if (!isWorthRetrying_(answer)) showIfFailed_(answer);
  } finally {
    lock.releaseLock();
  }
  if (waiting_('update')) updateQuietly_();
}

function podrankRetry() {
  removeTriggers_(['podrankRetry']);
  if (connection_()) updateQuietly_(false);
}

function updateIfAutomatic_() {
  if (isCurrentInstaller_() && isAutomatic_()) updateQuietly_();
}

/**
 * Unticks Recalculate, and remembers an untick of Publish. Returns whether either box was used.
 * @param {GoogleAppsScript.Events.SheetsOnEdit} event
 */
function noteCheckboxes_({ range, value, oldValue }) {
  const settings = settingsIn_(range.getSheet());
  const [button] = settings.valuesOf('Recalculate');
  const pressed = button !== undefined && isOn_(button.getValue());
  if (pressed) button.setValue(false);

  const boxes = settings.valuesOf('Publish');
  const touched = boxes.some(
    (box) =>
      range.getRow() <= box.getRow() &&
      box.getRow() <= range.getLastRow() &&
      range.getColumn() <= box.getColumn() &&
      box.getColumn() <= range.getLastColumn(),
  );
  // The box may have been ticked again by now, so the event's own values count. What is unclear only pauses the link.
  const wasUnticked = boxes.length === 1 && (fold_(value ?? '') === '' ? isOn_(oldValue) : isOff_(value));
  const filled = boxes.map((box) => box.getValue()).filter((each) => fold_(each) !== '');
  const isUnticked = wasUnticked || (filled.length > 0 && filled.every(isOff_));
  // A Publish row that is being put back starts unticked, which is nobody's wish to end the link.
  if (touched && isUnticked && (isOn_(oldValue) || !linkAwaitsATick_())) {
    ask_('unpublish');
    removeMarks_(LINK_KEY); // which ends the link even if the function cannot be reached
  }
  return pressed || touched;
}

function linkAwaitsATick_() {
  return marks_(PAUSED_KEY).some((paused) => marks_(LINK_KEY).some((link) => link.getValue() === paused.getValue()));
}

/**
 * Turns a tick or a choice in Reading into rows of Settings. The row itself says which, so an answer can never be
 * applied to another question. Returns whether there was one.
 * @param {GoogleAppsScript.Events.SheetsOnEdit} event
 */
function takeAnswer_({ range, value }) {
  if (range.getColumn() !== READING_COLUMNS.choice || range.getNumRows() > 1 || value === undefined) return false;
  const choice = range.getValue();
  const lines = linesAt_(range.getSheet().getDataRange().getValues(), range.getRow() - 1);
  const isPick = lines[0].endsWith('=');
  // If the cell no longer holds what was chosen, the tab has been written since and this row is another.
  if (!lines[0].includes('=') || (isPick ? String(choice) !== value : choice !== true)) return false;
  const sheet = tabsWithCells_().find(isSettings_) ?? newSettings_();
  for (const line of isPick ? [lines[0] + value] : lines) {
    const at = line.indexOf('=');
    settingsIn_(sheet).set(line.slice(0, at), line.slice(at + 1));
  }
  return true;
}

/**
 * The settings that a row of Reading stands for. For Done, that is one line with the values of the ticked boxes above.
 * @param {unknown[][]} rows
 * @param {number} index
 */
function linesAt_(rows, index) {
  /** @param {number} row */
  const settingsOf = (row) => String(rows[row]?.[READING_COLUMNS.settings - 1] ?? '');
  const text = settingsOf(index);
  if (text.includes('=') || !text.endsWith(DONE)) return text.split('\n');
  const values = [];
  for (let row = index - 1; settingsOf(row).startsWith(ONE_OF_SEVERAL); row--) {
    if (rows[row][READING_COLUMNS.choice - 1] === true) values.unshift(settingsOf(row).slice(ONE_OF_SEVERAL.length));
  }
  return [`${text.slice(0, -DONE.length)}=${values.join(', ') || 'none'}`];
}

/** @param {Sheet} sheet */
function isSettings_(sheet) {
  return fold_(sheet.getName()) === 'settings';
}

function newSettings_() {
  const sheet = spreadsheet_().insertSheet('Settings', spreadsheet_().getSheets().length);
  sheet.getRange(1, 1).setValue('Name');
  sheet.getRange(1, 2).setValue('Value');
  return sheet;
}

/**
 * The Settings tab, found as the function finds it: under the headers Name and Value, else in its first two columns.
 * @param {Sheet} sheet
 */
function settingsIn_(sheet) {
  const rows = sheet.getDataRange().getValues().map((cells) => cells.map(fold_));
  const header = rows.find((cells) => cells.includes('value') && (cells.includes('name') || cells.includes('setting')));
  const headerRow = header ? rows.indexOf(header) : -1;
  const starts = rows.map((cells) => cells.findIndex(Boolean)).filter((index) => index >= 0);
  const names = header ? header.indexOf(header.includes('name') ? 'name' : 'setting') : starts.length ? Math.min(...starts) : 0;
  const values = header ? header.indexOf('value') : names + 1;
  /** @param {string} name */
  const key = (name) => (/^(column|win above) /.test(name) ? name.replace(/[: ]+$/, '') : squash_(name));
  /** @param {string} name */
  const valuesOf = (name) =>
    rows.flatMap((cells, row) => (row > headerRow && key(cells[names] ?? '') === key(fold_(name)) ? [sheet.getRange(row + 1, values + 1)] : []));

  /**
   * Only a row of this very name is changed. The apostrophe keeps Sheets from reading a formula or a date.
   * @param {string} name
   * @param {string} value
   */
  const set = (name, value) => {
    const cells = valuesOf(name);
    if (!cells.length && value) {
      const row = sheet.getLastRow() + 1;
      if (row > sheet.getMaxRows()) sheet.insertRowAfter(row - 1);
      sheet.getRange(row, names + 1).setValue(`'${name}`);
      cells.push(sheet.getRange(row, values + 1));
    }
    cells.forEach((cell) => (value ? cell.setValue(`'${value}`) : cell.clearContent()));
  };
  return { valuesOf, set };
}

/** @param {string} key */
function marks_(key) {
  return spreadsheet_()
    .getDeveloperMetadata()
    .filter((item) => item.getKey() === key);
}

/**
 * The function is another project, so it sees only marks that are visible to the whole document.
 * @param {string} key
 * @param {string} secret
 */
function addMark_(key, secret) {
  spreadsheet_().addDeveloperMetadata(key, hashOf_(secret), SpreadsheetApp.DeveloperMetadataVisibility.DOCUMENT);
}

/** @param {string} key */
function removeMarks_(key) {
  marks_(key).forEach((item) => item.remove());
}

/**
 * Viewers can read a mark, and it goes with a copy. So it holds only a hash, and the spreadsheet's id is in that.
 * @param {string} secret
 */
function hashOf_(secret) {
  return sha256_(`${spreadsheet_().getId()}:${secret}`);
}

/** @param {string} text */
function sha256_(text) {
  const bytes = Utilities.computeDigest(Utilities.DigestAlgorithm.SHA_256, text);
  return bytes.map((byte) => (byte & 255).toString(16).padStart(2, '0')).join('');
}

// The next five read a cell as model/text.py and model/values.py do. tests/addon/test_settings_cases.py holds them to it.

/**
 * Equal for two spellings that differ only in case, spacing or Unicode form.
 * @param {unknown} text
 */
function fold_(text) {
  const visible = String(text).replace(/[\x00-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g, '');
  return visible.normalize('NFKC').toLowerCase().replace(/ß/g, 'ss').replace(/’/g, "'").replace(/\s+/g, ' ').trim();
}

/**
 * Only the letters and digits, without accents.
 * @param {string} text
 */
function squash_(text) {
  return fold_(text).normalize('NFKD').replace(/[^\p{L}\p{N}]/gu, '');
}

/** @param {unknown} value */
function isOn_(value) {
  return ON.includes(word_(value));
}

/** @param {unknown} value */
function isOff_(value) {
  return OFF.includes(word_(value));
}

/** @param {unknown} value */
function word_(value) {
  return fold_(value).replace(/\ufe0f/g, '').replace(/−/g, '-').replace(/\.+$/, '');
}

/**
 * One account cannot see or delete another's triggers. So each installation gets a token, and a trigger whose
 * owner does not hold the latest one removes itself.
 * @param {boolean} automatic
 */
function installTriggers_(automatic) {
  removeTriggers_(HANDLERS);
  const spreadsheet = spreadsheet_();
  const token = Utilities.getUuid();
  PropertiesService.getUserProperties().setProperty(spreadsheet.getId(), token);
  store_().setProperties({ installation: token, automatic: String(automatic) });
  // This one stays when automatic updates are off, for the Recalculate and Publish checkboxes.
  ScriptApp.newTrigger('podrankEdited').forSpreadsheet(spreadsheet).onEdit().create();
  if (!automatic) return;
  ScriptApp.newTrigger('podrankChanged').forSpreadsheet(spreadsheet).onChange().create();
  ScriptApp.newTrigger('podrankSubmitted').forSpreadsheet(spreadsheet).onFormSubmit().create();
  ScriptApp.newTrigger('podrankHourly').timeBased().everyHours(1).create();
}

/** @param {string[]} handlers */
function removeTriggers_(handlers) {
  ScriptApp.getProjectTriggers()
    .filter((trigger) => handlers.includes(trigger.getHandlerFunction()))
    .forEach((trigger) => ScriptApp.deleteTrigger(trigger));
}

function isCurrentInstaller_() {
  const mine = PropertiesService.getUserProperties().getProperty(spreadsheet_().getId());
  const current = connection_() !== null && mine !== null && mine === store_().getProperty('installation');
  if (!current) removeTriggers_(HANDLERS);
  return current;
}

function isAutomatic_() {
  return store_().getProperty('automatic') === 'true';
}

// Calling the function. A wish is a token, and is granted when "<wish>.done" holds the same token.
// Nobody ever clears one, so a wish made during a call cannot be lost.

/** @param {string} wish */
function ask_(wish) {
  store_().setProperty(wish, Utilities.getUuid());
}

/** @param {string} wish */
function waiting_(wish) {
  const stored = store_().getProperties();
  return stored[wish] === stored[`${wish}.done`] ? null : stored[wish];
}

/** @param {boolean} [mayRetry] */
function updateQuietly_(mayRetry = true) {
  const answer = update_(false);
  if (!answer) return;
  showIfFailed_(answer);
  if (mayRetry && isWorthRetrying_(answer)) tryAgainLater_();
}

/** @param {Answer} answer */
function showIfFailed_(answer) {
  if (answer.status === REFUSED || isFinished_(answer)) return;
  showStatus_(`Automatic update failed, so these ratings may be old. ${answer.error || 'The log kept changing.'}`);
}

/**
 * Whoever holds the lock calls until no edit is waiting. Everyone else leaves their wish and goes.
 * @param {boolean} fromMenu
 * @returns {Answer | null} null if another run is doing the work
 */
function update_(fromMenu) {
  ask_('update');
  stamp_('active');
  const deadline = Date.now() + LAST_CALL_AFTER_MS;
  const lock = LockService.getDocumentLock();
  let answer = null;
  while (waiting_('update')) {
    if (Date.now() > deadline) {
      tryAgainLater_();
      break;
    }
    if (!lock.tryLock(fromMenu ? 30000 : 0)) {
      if (waiting_('unpublish')) call_({}); // the run that has the lock may be hung, and the link must end now
      break;
    }
    try {
      if (!fromMenu) waitForQuiet_();
      answer = callUntilSettled_(deadline);
    } finally {
      lock.releaseLock();
    }
  }
  return answer;
}

function waitForQuiet_() {
  Utilities.sleep(Math.max(0, BETWEEN_CALLS_MS - QUIET_MS - since_('called')));
  for (let waits = 0; waits < MOST_QUIET_WAITS; waits++) {
    const before = waiting_('update');
    Utilities.sleep(QUIET_MS);
    if (waiting_('update') === before) return;
  }
}

/** @param {number} deadline */
function callUntilSettled_(deadline) {
  for (let tries = 0; ; tries++) {
    const update = waiting_('update');
    const answer = call_({});
    const wait = RETRY_WAITS_MS[tries];
    if (!isWorthRetrying_(answer) || wait === undefined || Date.now() + wait > deadline) {
      if (update) store_().setProperty('update.done', update);
      return answer;
    }
    Utilities.sleep(wait);
  }
}

/** @param {{routine?: boolean}} fields */
function call_(fields) {
  const unpublish = waiting_('unpublish');
  const answer = post_('/recalculate', unpublish ? { unpublish: true } : fields);
  stamp_('called');
  if (answer.body.changed) stamp_('active');
  if (unpublish && wasCarriedOut_(answer)) store_().setProperty('unpublish.done', unpublish);
  return answer;
}

/** @param {string} moment */
function stamp_(moment) {
  store_().setProperty(moment, String(Date.now()));
}

/** @param {string} moment */
function since_(moment) {
  return Date.now() - Number(store_().getProperty(moment));
}

/**
 * Whether the function read the spreadsheet and acted on it, even if the log could not be rated.
 * @param {Answer} answer
 */
function wasCarriedOut_({ status }) {
  return status === 200 || status === REFUSED;
}

/** @param {Answer} answer */
function isFinished_({ status, body }) {
  return status === 200 && body.settled === true;
}

/** @param {Answer} answer */
function isWorthRetrying_(answer) {
  const { status, body } = answer;
  const mayPass = [0, 200, 429].includes(status) || (status >= 500 && !LASTING_FAULTS.includes(body.error?.code ?? ''));
  return mayPass && !isFinished_(answer);
}

function tryAgainLater_() {
  removeTriggers_(['podrankRetry']);
  ScriptApp.newTrigger('podrankRetry').timeBased().after(TRY_AGAIN_AFTER_MS).create();
}

/**
 * @param {string} path
 * @param {object} fields
 * @returns {Answer}
 */
function post_(path, fields) {
  const connection = connection_();
  if (!connection) return { status: 401, body: {}, error: NOT_CONNECTED };
  const answer = send_(connection.url + path, { 'X-Podrank-Key': connection.key }, fields);
  if (answer.body.error?.code === NOT_SHARED && endLinksOnceUnshared_()) answer.error += LINKS_ENDED;
  return answer;
}

/**
 * @param {string} url
 * @param {Record<string, string>} headers
 * @param {object} fields
 * @returns {Answer}
 */
function send_(url, headers, fields) {
  SpreadsheetApp.flush();
  const options = {
    method: /** @type {const} */ ('post'),
    contentType: 'application/json',
    headers,
    payload: JSON.stringify({ spreadsheet_id: spreadsheet_().getId(), script: VERSION, ...fields }),
    muteHttpExceptions: true,
    followRedirects: false,
    timeoutSeconds: FETCH_SECONDS,
  };
  let status = 0;
  try {
    const response = UrlFetchApp.fetch(url, options);
    status = response.getResponseCode();
    const body = JSON.parse(response.getContentText());
    return { status, body, error: status === 200 ? '' : body.error.message };
  } catch (error) {
    const why = /** @type {Error} */ (error).message;
    const how = status ? `answered with error ${status}` : `could not be reached (${why})`;
    return { status, body: {}, error: `Podrank ${how}. Try again, and if it keeps happening, tell the host.` };
  }
}

/**
 * The function can no longer remove the links' marks, and they must not work again if it is let back in.
 * Returns whether there were any.
 */
function endLinksOnceUnshared_() {
  const owner = sha256_(spreadsheet_().getId()).slice(0, OWNER_DIGITS);
  // A copy keeps the original's mark, which is what stops it from being published unasked.
  const hadPublicLink = marks_(LINK_KEY).some((item) => item.getValue()?.startsWith(owner));
  const hadPhoneLink = marks_(ENTRY_KEY).length > 0;
  if (hadPublicLink) removeMarks_(LINK_KEY);
  forgetPhoneLink_();
  return hadPublicLink || hadPhoneLink;
}

/** @param {boolean} quiz */
function setUp_(quiz) {
  if (!requireConnection_()) return;
  const ui = SpreadsheetApp.getUi();
  const first = post_('/setup', quiz ? { quiz } : {});
  /** @param {string} name */
  const isWanted = (name) => name in OFFERS && ui.alert('Set up tabs', OFFERS[name], ui.ButtonSet.YES_NO) === ui.Button.YES;
  const wanted = (first.body.offers ?? []).filter(isWanted);
  const second = wanted.length ? post_('/setup', Object.fromEntries(wanted.map((name) => [name, true]))) : null;
  const error = first.error || second?.error;
  if (error) ui.alert(error);
  else announce_(update_(true), additions_({ ...first.body, columns: second?.body.columns }) || 'Nothing was missing. ');
}

/** @param {Reply} reply */
function additions_({ added = [], settings, players, columns, blocked = [] }) {
  const parts = [
    ...added.map((tab) => (tab === 'Players' && players ? `Players (${count_(players, 'name')})` : tab)),
    settings ? `${count_(settings, 'row')} to Settings` : '',
    players && !added.includes('Players') ? `${count_(players, 'name')} to Players` : '',
    columns ? `${count_(columns, 'column')} at the right of the log` : '',
  ].filter(Boolean);
  const refusals = blocked.map((tab) => `${tab} was not added, because a chart's tab has that name: rename it. `);
  return (parts.length ? `Added ${parts.join(', ')}. ` : '') + refusals.join('');
}

/**
 * @param {number} number
 * @param {string} noun
 */
function count_(number, noun) {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}

// The connection, and telling people how things stand.

function spreadsheet_() {
  return SpreadsheetApp.getActiveSpreadsheet();
}

/** A tab that is only a chart throws when it is asked about its contents. */
function tabsWithCells_() {
  return spreadsheet_()
    .getSheets()
    .filter((sheet) => sheet.getType() === SpreadsheetApp.SheetType.GRID);
}

function store_() {
  return PropertiesService.getDocumentProperties();
}

/**
 * @param {string} code
 * @returns {Connection | null}
 */
function decode_(code) {
  if (!code.startsWith(CODE_PREFIX)) return null;
  try {
    const data = code.slice(CODE_PREFIX.length);
    const bytes = Utilities.base64DecodeWebSafe(data.padEnd(4 * Math.ceil(data.length / 4), '='));
    const connection = JSON.parse(Utilities.newBlob(bytes).getDataAsString());
    return connection.url && connection.key ? connection : null;
  } catch (error) {
    return null;
  }
}

/**
 * A copy of a spreadsheet may come with the original's properties. It must not use them, or keep its key.
 * @returns {Connection | null}
 */
function connection_() {
  const connection = JSON.parse(store_().getProperty('connection') || 'null');
  if (!connection || connection.spreadsheet_id === spreadsheet_().getId()) return connection;
  store_().deleteAllProperties();
  return null;
}

function requireConnection_() {
  const connection = connection_();
  if (!connection) SpreadsheetApp.getUi().alert('This spreadsheet is not connected. Choose Podrank > Connect first.');
  return connection;
}

/**
 * Which of Podrank's output tabs this is, or null for a tab that people edit, as they do Entered games.
 * A mark names its own tab, so a duplicate is theirs.
 * @param {Sheet} sheet
 */
function outputNumber_(sheet) {
  const marks = sheet.getDeveloperMetadata().filter((item) => item.getKey() === MARK_KEY);
  const own = marks.map((item) => String(item.getValue()).split(':')).find(([, id]) => id === String(sheet.getSheetId()));
  return own && own[0] !== ENTERED ? own[0] : null;
}

/**
 * The next recalculation that works puts the usual line back. Returns Standings, if there is one.
 * @param {string} message
 */
function showStatus_(message) {
  const standings = tabsWithCells_().find((sheet) => outputNumber_(sheet) === STANDINGS_NUMBER);
  const cell = standings?.getRange(CELLS.status);
  if (cell && cell.getValue() !== `⚠ ${message}`) cell.setValue(`⚠ ${message}`);
  return standings;
}

function sayIfNotConnected_() {
  if (!connection_()) showStatus_(NOT_CONNECTED)?.getRange(CELLS.link).clearContent();
}

/**
 * @param {Answer | null} answer
 * @param {string} [first]
 */
function announce_(answer, first = '') {
  if (answer?.error) {
    SpreadsheetApp.getUi().alert(first + answer.error);
  } else if (answer && isFinished_(answer)) {
    const { games = 0, problems } = answer.body;
    const hint = problems ? ` ${problems} to check: see the Problems tab.` : '';
    toast_(`${first}${games || problems ? `Rated ${count_(games, 'game')}.${hint}` : 'Ready for your first game.'}`);
  } else {
    toast_(`${first}The log is still changing or being rated. Recalculate again in a moment if need be.`);
  }
}

/** @param {string} message */
function toast_(message) {
  spreadsheet_().toast(message, 'Podrank', 8);
}
