"""What one cell says: a number, a flag, a place, a scoreline or a result."""

import re
from collections.abc import Iterable
from functools import lru_cache
from math import inf, isfinite

from podrank.model.cells import Cell
from podrank.model.text import fold

WON, DREW, LOST = 1.0, 0.5, 0.0
LAST = inf  # the place of those who did not finish
PLACE_WORDS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")

_REMEMBERED = 4096  # cells; a log repeats few values many times
_LONGEST = 60  # no value is longer, so no pattern here meets a long text


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split(", "))


_ON = _words(
    "true, x, yes, y, 1, 1.0, on, ✓, ✔, ☑, ✅, wahr, vrai, verdadero, waar, vero, verdadeiro, ja, oui, sí, sì, si, sim"
)
_OFF = _words("false, no, n, 0, 0.0, off, ☐, falsch, faux, falso, onwaar, nein, non, não, nee")
_DRAWS = _words(
    "draw, drawn, tie, tied, remis, unentschieden, nul, match nul, égalité, empate, tablas, pareggio, "
    "patta, gelijk, gelijkspel, remise"
)
_WINS = _words(
    "w, win, won, winner, victory, pass, passed, sieg, gewonnen, victoire, gagné, victoria, ganado, "
    "vittoria, vinto, vitória, winst, i won, we won, *, ★, ⭐, 🏆, 👑"
)
_LOSSES = _words(
    "l, loss, lost, lose, loser, defeat, fail, failed, niederlage, verloren, défaite, perdu, derrota, "
    "perdido, sconfitta, perso, verlies, i lost, we lost"
)
_RESULTS = {
    **dict.fromkeys(_ON | _WINS, WON),
    **dict.fromkeys(_DRAWS | _words("d, drew, we drew, we tied, t, 0.5, 0,5, 1⁄2"), DREW),
    **dict.fromkeys(_OFF | _LOSSES, LOST),
}
_MEDALS = ("🥇", "🥈", "🥉")
_NOBODY = _words(", -, --, ---, –, —, ., /, n/a, n.a., none, dnp, dns, absent")
_AWAY = _words(
    "away, abs, sick, skip, skipped, did not play, didn't play, not playing, no show, abwesend, ausente, "
    "assente, afwezig"
)
_UNFINISHED = _words("dnf, dq, dsq, nc, ret, retired, did not finish, disqualified, forfeit")
_AGREED_DRAWS = _words("id, i.d., i.d, intentional draw, agreed draw")
_ALL_LOST = _words("double loss, double dq, both lost, all lost, everyone lost")
_BYES = _words("bye, (bye), -bye-, *bye*, freilos, spielfrei")
_ERROR = re.compile(r"#[¡¿]?[\w/ ]{2,16}[!?]|#n/?[abdv]|#{3,}|err:\d{3}")
_LOADING = _words("loading, wird geladen, chargement, chargement en cours, cargando, caricamento, carregando, laden")
# In capitals only, as a formula writes them.
_TRUE_OR_FALSE = _words("WAHR, FALSCH, VRAI, FAUX, VERDADERO, VERDADEIRO, FALSO, WAAR, ONWAAR")
_PLAIN_NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d{1,3})?", re.ASCII)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?P<mark>[,. '])\d{3}((?P=mark)\d{3})*(?P<rest>[.,]\d+)?", re.ASCII)
_COULD_BE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", re.ASCII)
_MARK = r"[*†‡!]{0,3}"
_CURRENCY = r"r?\$|[€£¥₹]|kr\.?|zł|eur|usd|chf"
_UNIT = rf"(?:{_CURRENCY}|%|pts?\.?|points?|vps?)"
_DRESSED = re.compile(
    rf"{_UNIT}? ?(?P<debt>\()?(?P<sign>[+-]?) ?{_UNIT}? ?(?P<digits>[+-]?[\d.,' ]*\d) ?{_UNIT}?(?(debt)\)){_MARK}"
)
_ENDING = r"(?:st|nd|rd|th|er|re|[eè]me|ste|de|[a-z°.])"
_PLACE = re.compile(rf"[=t#]?([0-9]{{1,3}}(?:[.,][0-9]+)?){_ENDING}?(?: place|=| ?\(\w+\))?{_MARK}")
_POINTS = r"([0-9]{0,3}1⁄2|1/2|[0-9]{1,3}(?:\.5)?)"
_ACCOUNTING_ZERO = re.compile(rf"{_UNIT} ?-|- ?{_UNIT}")
_SUM = re.compile(r"-?\d+(?:\.\d+)?(?: ?[+-] ?\d+(?:\.\d+)?)+", re.ASCII)
_RESULT_WITH_SCORE = re.compile(r"([^\W\d]+),? \(?\d+ ?[-–:] ?\d.*")
_AFTER_A_SCORELINE = re.compile(r" ?\(?(?:ot|so|a\.?e\.?t\.?|n\.? ?v\.?|[!*])\)?$")  # how it ended
_SET = re.compile(rf"{_POINTS} ?[-–—:x] ?{_POINTS}(?::00|-[0-9])?(?: ?\([0-9:-]+\))?")


@lru_cache(maxsize=_REMEMBERED)
def _word(text: str) -> str:
    return fold(text[:_LONGEST] + "…" * (len(text) > _LONGEST)).replace("\ufe0f", "").replace("−", "-")


def flag(cell: Cell) -> bool | None:
    """None if the cell is neither on nor off."""
    word = _word(cell.text).rstrip(".")
    return True if word in _ON else False if word in _OFF or word in ("", "-") else None


def result(cell: Cell) -> float | None:
    """WON, DREW or LOST, or None if the cell says none of them. `W 3-1` is a win."""
    word = _word(cell.text)
    with_score = _RESULT_WITH_SCORE.fullmatch(word)
    return _RESULTS.get(with_score[1] if with_score else word.rstrip(".!"))


def is_nobody(cell: Cell) -> bool:
    """Blank, or a mark for an empty seat. Only in capitals is NA such a mark: Na is a name."""
    return _word(cell.text) in _NOBODY or cell.text == "NA"


def is_absent(cell: Cell) -> bool:
    """Whether a cell, where a result belongs, says that the player was not there."""
    return is_nobody(cell) or _word(cell.text) in _AWAY


def did_not_finish(cell: Cell) -> bool:
    return _word(cell.text) in _UNFINISHED


def is_draw(cell: Cell) -> bool:
    """Whether a cell, where a name belongs, says that the game was drawn. Drew is a name."""
    return _word(cell.text) in _DRAWS


def is_agreed_draw(cell: Cell) -> bool:
    """Whether a cell, where a result belongs, says ID. Anywhere else that is more likely a header, or initials."""
    return _word(cell.text) in _AGREED_DRAWS


def says_all_lost(cell: Cell) -> bool:
    """Whether a cell, where the winner or a scoreline belongs, says that every side lost."""
    return _word(cell.text) in _ALL_LOST


def is_bye(cell: Cell) -> bool:
    return _word(cell.text) in _BYES


def is_error(cell: Cell) -> bool:
    """Whether this is what a formula shows, in any language, when it has failed or has not finished."""
    word = _word(cell.text)
    return bool(_ERROR.fullmatch(word)) or (word.endswith("...") and word.rstrip(". ") in _LOADING)


def is_placeholder(text: str) -> bool:
    """Whether this stands for a name that is not known yet, or is what a formula gives when it finds nobody."""
    return not text.strip("?") or text in _TRUE_OR_FALSE or _word(text) in ("tbd", "tbc", "true", "false", "0")


def duration(cell: Cell) -> float | None:
    """A time such as 2:05.3 or 1:02:05, in seconds."""
    match = re.fullmatch(r"(?:(\d{1,3}):)?(\d{1,3}):(\d\d(?:\.\d+)?)", cell.text, re.ASCII)
    return 3600 * int(match[1] or 0) + 60 * int(match[2]) + float(match[3]) if match else None


@lru_cache(maxsize=_REMEMBERED)
def place(cell: Cell) -> float | None:
    word = _word(cell.text)
    for in_order in (PLACE_WORDS, _MEDALS):
        if word in in_order:
            return in_order.index(word) + 1
    if word in _UNFINISHED:
        return LAST
    match = _PLACE.fullmatch(word)
    found = float(match[1].replace(",", ".")) if match else number(cell)
    return found if found is not None and found >= 1 else None


def number(cell: Cell, decimal_mark: str = ".") -> float | None:
    """`decimal_mark` matters only for spellings such as 1,234 that do not show it themselves."""
    if cell.number is not None:
        return cell.number if isfinite(cell.number) else None
    word = _word(cell.text).replace("–", "-")
    grouped = _GROUPED.fullmatch(word)
    if grouped and not (_COULD_BE_THOUSANDS.fullmatch(word) and grouped["mark"] == decimal_mark):
        if (grouped["rest"] or "").startswith(grouped["mark"]):
            return None
        word = word.replace(grouped["mark"], "")
    word = word.replace(",", ".")
    return float(word) if _PLAIN_NUMBER.fullmatch(word) and isfinite(float(word)) else None


def undressed(cell: Cell) -> Cell:
    """A score without its currency, unit or mark, and 40+12 as 52. For accountants, ($25.00) is a debt and $ - is 0."""
    if cell.number is not None:
        return cell
    word = _word(cell.text)
    if "+" in word and _SUM.fullmatch(word):  # without a +, it is a scoreline or a date
        return Cell(cell.text, sum(map(float, re.findall(r"[+-]?[\d.]+", word.replace(" ", "")))))
    if match := _DRESSED.fullmatch(word):
        return Cell(("-" if match["debt"] else match["sign"]) + match["digits"])
    return Cell("0") if _ACCOUNTING_ZERO.fullmatch(word) else cell


@lru_cache(maxsize=_REMEMBERED)
def score(cell: Cell) -> float | None:
    return number(undressed(cell))


def out_of(cell: Cell) -> Cell | None:
    """The 3 of 3/6. By the text, as Sheets stores some as dates."""
    match = re.fullmatch(r"(\d{1,4}) ?/ ?\d{1,4}\*?", cell.text, re.ASCII)
    return Cell(match[1]) if match else None


def is_money(cell: Cell) -> bool:
    return score(cell) is not None and bool(re.search(_CURRENCY, _word(cell.text)))


def scoreline(cell: Cell) -> list[tuple[float, float]]:
    """The two sides' points in each set: `2-1`, `½-½` or `6:4 3:6`. By the text, as Sheets stores some as dates."""
    word = _AFTER_A_SCORELINE.sub("", _word(cell.text))
    if _SET.sub("", word).strip(" ,;/"):
        return []
    return [(_points(first), _points(second)) for first, second in _SET.findall(word)]


def any_scoreline(cell: Cell) -> list[tuple[float, float]]:
    """Like `scoreline`, but it also takes `3/1`, which elsewhere is more likely a date or a mark in a quiz."""
    return scoreline(cell) or scoreline(Cell(_word(cell.text).replace("/", "-")))


def listed_results(text: str) -> list[str]:
    """The results in a cell that lists them: `2;1`, `10, 7, 3` or `W/L`."""
    separator = next((mark for mark in (";", "|", ", ", " + ", "/", ",") if mark in text), " ")
    return [part.strip() for part in text.split(separator)]


def _points(text: str) -> float:
    whole = text.removesuffix("1⁄2").removesuffix("1/2")
    return float(whole or 0) + (whole != text) / 2


@lru_cache(maxsize=_REMEMBERED)
def is_result(cell: Cell) -> bool:
    return any(read(cell) is not None for read in (score, place, result, duration))


def could_be_thousands(cell: Cell) -> bool:
    return cell.number is None and bool(_COULD_BE_THOUSANDS.fullmatch(_word(cell.text)))


def decimal_mark(cells: Iterable[Cell]) -> str | None:
    """The decimal mark that these cells show, if any does."""
    for cell in cells:
        if cell.number is None and not could_be_thousands(cell) and number(cell) is not None:
            word = _word(cell.text)
            if marks := re.findall("[.,]", word):
                only_groups = word.count(marks[-1]) > 1
                return {".": ",", ",": "."}[marks[-1]] if only_groups else str(marks[-1])
    return None
