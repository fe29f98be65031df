// A card for each game in the outbox: what it is, where it stands, and what can be done about it.
import { noteSameGame, reopen } from './current.js';
import { button, buttons, faultNote, make, named } from './dom.js';
import { bodyOf } from './draft.js';
import { resultsTable, smallPrint } from './games.js';
import { forget, idBeingSent, receipts, sendAll, sendAs } from './outbox.js';
import { currentRound, evening } from './server.js';

/**
 * @typedef {import('./outbox.js').Unsent} Unsent
 * @typedef {import('./server.js').Game} Game
 * @typedef {import('./server.js').SentSide} SentSide
 */

/** @param {SentSide} side */
const teamOf = (side) => JSON.stringify(side.players.map((name) => name.toLowerCase()).sort());

/** @param {ReturnType<typeof bodyOf>} own @param {Game} other */
function haveOneResult(own, other) {
  const resultOf = (/** @type {SentSide[]} */ sides) => String(sides.map((side) => teamOf(side) + side.place).sort());
  return resultOf(own.sides) === resultOf(other.sides) && own.together === other.together;
}

/**
 * Whatever this phone knows and the other game lacks is added to it, as a correction.
 * @param {Unsent} game
 * @param {Game} twin
 */
function joinWith(game, twin) {
  const own = bodyOf(game.draft);
  const keepsItsSeats = twin.sides.some((side) => side.seat);
  const sides = own.sides.map(({ players, place, decks, score, seat }) => ({
    players,
    place,
    decks: decks.map((deck) => deck || null),
    score: score ?? undefined,
    seat: keepsItsSeats ? undefined : seat,
  }));
  const hasMore = sides.some((side) => {
    const theirs = twin.sides.find((other) => teamOf(other) === teamOf(side));
    const deckOf = (/** @type {string} */ name) => theirs?.decks[theirs.players.indexOf(name)];
    const hasOtherDecks = side.players.some((name, index) => side.decks[index] && side.decks[index] !== deckOf(name));
    return hasOtherDecks || side.seat || (side.score !== undefined && side.score !== theirs?.score);
  });
  const isStillOut = own.table && own.round === currentRound()?.id && !evening.results[own.table];
  const seating = isStillOut ? game.draft.seating : null;
  if (!hasMore && !seating && !(own.zap && !twin.zap) && !(own.title && own.title !== twin.title))
    return leaveItAs(game, twin);
  const [zap, title] = [own.zap || undefined, own.title || undefined];
  return sendAs(game, { replaces: twin.id, together: own.together, zap, title, sides, ...seating });
}

/** @param {Unsent} game @param {Game} twin */
function leaveItAs(game, twin) {
  receipts.set(twin.id, twin);
  noteSameGame(game.id, twin.id);
  forget(game);
}

/** @param {Unsent} game @param {{code: string, game: Game}} clash */
function question(game, { code, game: other }) {
  const own = bodyOf(game.draft);
  const words = ['“', named(other.words), '”'];
  const isCorrected = code === 'game_changed';
  const again = !isCorrected && button('They played again', () => sendAs(game, { ...own, again: true }));
  if (code === 'same_result' || haveOneResult(own, other)) {
    const same = button('The same game', () => joinWith(game, other), { class: 'main' });
    return [make('p', {}, ...words, ' has been entered already.'), buttons(same, again)];
  }
  const what = isCorrected
    ? 'Someone has changed this game to '
    : `Table ${own.table ?? ''} has another result already: `;
  const keep = button('Keep that one', () => leaveItAs(game, other));
  const replace = button('Correct it to mine', () => sendAs(game, { ...own, replaces: other.id }));
  return [make('p', {}, what, ...words, '.'), buttons(keep, replace, again)];
}

/** @param {Unsent} game @returns {[string, import('./dom.js').Child[]]} Its heading, and what goes below the result. */
function stateOf(game) {
  const discard = button('Discard', () => forget(game));
  if (game.state === 'asks' && game.clash) {
    return [
      game.clash.code === 'game_changed' ? 'Which is right?' : 'Again, or the same game?',
      question(game, game.clash),
    ];
  }
  if (game.state !== 'waiting') {
    const heading = game.state === 'aside' ? 'Begun, but not saved' : 'Not saved';
    return [
      heading,
      [
        faultNote(game.reason),
        buttons(
          button('Open it', () => reopen(game), { class: 'main' }),
          discard,
        ),
      ],
    ];
  }
  if (!game.reason) return [game.id === idBeingSent ? 'Sending…' : 'Waiting to be sent', []];
  const kept = `${game.reason} This game is kept on this phone and is sent by itself. It cannot be added twice.`;
  const now = button(idBeingSent ? 'Trying…' : 'Try now', sendAll, { disabled: Boolean(idBeingSent) });
  const stop = button('Stop trying', () => forget(game), { disabled: Boolean(idBeingSent) });
  return ['Not confirmed yet', [make('p', {}, kept), buttons(now, stop)]];
}

/** @param {Unsent} game */
export function unsentCard(game) {
  const [heading, below] = stateOf(game);
  const body = bodyOf(game.draft);
  const ending = { bye: 'A bye', won: 'Won together', lost: 'Lost together', zap: 'Table zap', draw: '', '': '' };
  const hasPlaces = body.sides.length > 1 && game.state !== 'aside';
  const players = body.sides.flatMap(({ players, place }) =>
    players.map((player) => ({ player, place: hasPlaces ? place : null, change_text: '', rating_text: '' })),
  );
  return make(
    'section',
    { class: 'unsent', role: 'status', 'data-key': game.id },
    make('h2', {}, heading),
    make('small', {}, smallPrint(body, ending[game.draft.ending])),
    resultsTable({ players, sides: body.sides }),
    ...below,
  );
}
