/**
 * Podrank for Google Sheets: a menu, some triggers and one HTTP call. All rating happens in the function.
 *
 * @OnlyCurrentDoc
 */

/** @typedef {{url: string, spreadsheet_id: string, key: string, account: string | null}} Connection */
/** @typedef {{settled?: boolean, games?: number, problems?: number, added?: string[], error?: {code: string}}} Counts */
/** @typedef {{status: number, body: Counts, error: string}} Answer A status of 0 is no answer at all. */
/** @typedef {GoogleAppsScript.Spreadsheet.Sheet} Sheet */

// These four match functions/sheets/structure.py and engine/tables/standings.py.
const MARK_KEY = 'podrank.tab';
const LINK_KEY = 'podrank.link';
const STANDINGS_NUMBER = '0';
const CELLS = { status: 'A1', link: 'C3' };

const CODE_PREFIX = 'podrank1.';
const REFUSED = 422; // the function has already put the reason in the status line
const QUIET_MS = 2500;
const MOST_QUIET_WAITS = 4;
const BETWEEN_CALLS_MS = 12000; // all of a deployment's spreadsheets share about ten calls a minute
const LASTING_FAULTS = ['api_disabled', 'scope', 'credentials', 'not_configured'];
const RETRY_WAITS_MS = [3000, 15000, 45000]; // together they outlast Google's one-minute quota window
const FETCH_SECONDS = 120;
const LAST_CALL_AFTER_MS = 200000; // a run is killed at six minutes
const TRY_AGAIN_AFTER_MS = 120000;
const SHAPE_CHANGES = ['INSERT_ROW', 'REMOVE_ROW', 'INSERT_COLUMN', 'REMOVE_COLUMN', 'INSERT_GRID', 'REMOVE_GRID'];
const HANDLERS = ['podrankEdited', 'podrankChanged', 'podrankSubmitted', 'podrankHourly', 'podrankRetry'];
const NOT_CONNECTED =
  'This spreadsheet is not connected to Podrank, so these ratings do not update. On a computer, choose Podrank > Connect.';

// Simple triggers. They run without consent, in copies too, and cannot call out.

function onOpen() {
  SpreadsheetApp.getUi()
    .createMenu('Podrank')
    .addItem('Recalculate', 'recalculate')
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
  if (requireConnection_()) announce_(update_(true));
}

function connect() {
  ScriptApp.requireAllScopes(ScriptApp.AuthMode.FULL);
  const ui = SpreadsheetApp.getUi();
  const help = 'Paste the code from "make connect". The Podrank that made it becomes an editor of this spreadsheet.';
  const reply = ui.prompt('Connect to Podrank', help, ui.ButtonSet.OK_CANCEL);
  if (reply.getSelectedButton() !== ui.Button.OK) return;
  const connection = decode_(reply.getResponseText());
  if (!connection) {
    ui.alert(`That is not a whole Podrank code. Copy all of it: it starts with "${CODE_PREFIX}".`);
    return;
  }
  if (connection.spreadsheet_id !== spreadsheet_().getId()) {
    ui.alert('That code is for another spreadsheet. Make one from the address of this one.');
    return;
  }
  try {
    if (connection.account) spreadsheet_().addEditor(connection.account);
  } catch (error) {
    ui.alert(`Podrank could not share this spreadsheet by itself. Click Share and add ${connection.account} as an Editor.`);
  }
  store_().setProperty('connection', JSON.stringify(connection));
  installTriggers_(true);
  announce_(update_(true));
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
  if (automatic) announce_(update_(true), 'Automatic updates are on. ');
  else toast_('Automatic updates are off. Recalculate still works, in the menu and in Settings.');
}

function disconnect() {
  const connection = requireConnection_();
  if (!connection) return;
  removeTriggers_(HANDLERS);
  ['connection', 'installation', 'automatic'].forEach((key) => store_().deleteProperty(key));
  endLink_(); // unsharing is not enough: anyone can read a spreadsheet that is shared by link
  sayIfNotConnected_();
  try {
    spreadsheet_().removeEditor(connection.account || '');
    toast_('Disconnected. Your tabs are as they were.');
  } catch (error) {
    const account = connection.account || "Podrank's service account";
    SpreadsheetApp.getUi().alert(`Disconnected. To end its access, click Share and remove ${account}.`);
  }
}

// Installed triggers. An event only ever means "rate everything again", because events can be dropped.

/** @param {GoogleAppsScript.Events.SheetsOnEdit} event */
function podrankEdited(event) {
  if (!isCurrentInstaller_()) return;
  const sheet = event.range.getSheet();
  if (outputNumber_(sheet) !== null) return;
  const asked = sheet.getName().trim().toLowerCase() === 'settings' && noteCheckboxes_(event);
  if (asked || isAutomatic_()) updateQuietly_();
}

/**
 * Only for changes of shape: a cell edit arrives here as well, and so may the function's own write.
 * @param {GoogleAppsScript.Events.SheetsOnChange} event
 */
function podrankChanged(event) {
  if (SHAPE_CHANGES.includes(event.changeType)) updateIfAutomatic_();
}

function podrankSubmitted() {
  updateIfAutomatic_();
}

/** Rows that other programs write fire no trigger. */
function podrankHourly() {
  updateIfAutomatic_();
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
  const sheet = range.getSheet();
  const rows = sheet.getDataRange().getValues();
  const words = rows.map((cells) => cells.map((cell) => String(cell).toLowerCase().replace(/[^a-z]/g, '')));
  const header = words.find((cells) => cells.includes('value'));
  /** @param {string} name */
  const find = (name) => {
    const row = words.findIndex((cells) => cells.includes(name));
    return row < 0 ? null : sheet.getRange(row + 1, 1 + (header ? header.indexOf('value') : words[row].indexOf(name) + 1));
  };

  const button = find('recalculate');
  const pressed = button !== null && isOn_(button.getValue());
  if (pressed) button.setValue(false);

  const box = find('publish');
  const touched =
    box !== null &&
    range.getRow() <= box.getRow() &&
    box.getRow() <= range.getLastRow() &&
    range.getColumn() <= box.getColumn() &&
    box.getColumn() <= range.getLastColumn();
  // The box may have been ticked again by now, so for one cell the event's own values count.
  const wasUnticked = !isOn_(value) && (value !== undefined || isOn_(oldValue));
  if (touched && (wasUnticked || !isOn_(box.getValue()))) {
    ask_('unpublish');
    endLink_();
  }
  return pressed || touched;
}

/** Removes the link's nonce, which ends the link within a minute even if the function cannot be reached. */
function endLink_() {
  spreadsheet_()
    .getDeveloperMetadata()
    .filter((item) => item.getKey() === LINK_KEY)
    .forEach((item) => item.remove());
}

/** @param {unknown} value */
function isOn_(value) {
  return /^(true|x|yes|y|1|on|wahr|vrai|verdadero|waar|✓|✔|☑|✅)$/i.test(String(value).trim());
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
  if (!answer || answer.status === REFUSED || isFinished_(answer)) return;
  const reason = answer.error || 'The log kept changing.';
  showStatus_(`Automatic update failed, so these ratings may be old. ${reason}`);
  if (mayRetry && isWorthRetrying_(answer)) tryAgainLater_();
}

/**
 * Whoever holds the lock calls until no edit is waiting. Everyone else leaves their wish and goes.
 * @param {boolean} fromMenu
 * @returns {Answer | null} null if another run is doing the work
 */
function update_(fromMenu) {
  ask_('update');
  const deadline = Date.now() + LAST_CALL_AFTER_MS;
  const lock = LockService.getDocumentLock();
  let answer = null;
  while (waiting_('update')) {
    if (Date.now() > deadline) {
      tryAgainLater_();
      break;
    }
    if (!lock.tryLock(fromMenu ? 30000 : 0)) break;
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
  const sinceLastCall = Date.now() - Number(store_().getProperty('called'));
  Utilities.sleep(Math.max(0, BETWEEN_CALLS_MS - QUIET_MS - sinceLastCall));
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
    const unpublish = waiting_('unpublish');
    const answer = post_('/recalculate', unpublish ? { unpublish: true } : {});
    store_().setProperty('called', String(Date.now()));
    if (unpublish && [200, REFUSED].includes(answer.status)) store_().setProperty('unpublish.done', unpublish);
    const wait = RETRY_WAITS_MS[tries];
    if (!isWorthRetrying_(answer) || wait === undefined || Date.now() + wait > deadline) {
      if (update) store_().setProperty('update.done', update);
      return answer;
    }
    Utilities.sleep(wait);
  }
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
  SpreadsheetApp.flush();
  const options = {
    method: /** @type {const} */ ('post'),
    contentType: 'application/json',
    headers: { 'X-Podrank-Key': connection.key },
    payload: JSON.stringify({ spreadsheet_id: connection.spreadsheet_id, ...fields }),
    muteHttpExceptions: true,
    followRedirects: false,
    timeoutSeconds: FETCH_SECONDS,
  };
  let status = 0;
  try {
    const response = UrlFetchApp.fetch(connection.url + path, options);
    status = response.getResponseCode();
    const body = JSON.parse(response.getContentText());
    return { status, body, error: status === 200 ? '' : body.error.message };
  } catch (error) {
    const how = status ? `answered with error ${status}` : 'could not be reached';
    return { status, body: {}, error: `Podrank ${how}. Try again; if it keeps happening, deploy and connect again.` };
  }
}

/** @param {boolean} quiz */
function setUp_(quiz) {
  if (!requireConnection_()) return;
  const { body, error } = post_('/setup', quiz ? { quiz } : {});
  if (error || !body.added) SpreadsheetApp.getUi().alert(error);
  else announce_(update_(true), body.added.length ? `Added ${body.added.join(', ')}. ` : 'No tab was missing. ');
}

// The connection, and telling people how things stand.

function spreadsheet_() {
  return SpreadsheetApp.getActiveSpreadsheet();
}

function store_() {
  return PropertiesService.getDocumentProperties();
}

/**
 * @param {string} code
 * @returns {Connection | null}
 */
function decode_(code) {
  const text = code.replace(/\s/g, '');
  if (!text.startsWith(CODE_PREFIX)) return null;
  try {
    const data = text.slice(CODE_PREFIX.length);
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
 * Which of Podrank's tabs this is, or null for a tab of the users'. A mark names its own tab, so a duplicate is theirs.
 * @param {Sheet} sheet
 */
function outputNumber_(sheet) {
  const marks = sheet.getDeveloperMetadata().filter((item) => item.getKey() === MARK_KEY);
  const own = marks.map((item) => String(item.getValue()).split(':')).find(([, id]) => id === String(sheet.getSheetId()));
  return own ? own[0] : null;
}

/**
 * The next recalculation that works puts the usual line back. Returns Standings, if there is one.
 * @param {string} message
 */
function showStatus_(message) {
  const standings = spreadsheet_()
    .getSheets()
    .find((sheet) => outputNumber_(sheet) === STANDINGS_NUMBER);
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
    const { games, problems } = answer.body;
    const hint = problems ? ` ${problems} to check: see the Problems tab.` : '';
    toast_(`${first}Rated ${games} ${games === 1 ? 'game' : 'games'}.${hint}`);
  } else {
    toast_(`${first}The log is still changing or being rated. Recalculate again in a moment if need be.`);
  }
}

/** @param {string} message */
function toast_(message) {
  spreadsheet_().toast(message, 'Podrank', 8);
}
