"""How much input Podrank takes. docs/limits.md lists these for users."""

SEATS = 200_000
PLAYERS = 5_000
NAME_LENGTH = 100
SIDES = 24
LEAGUE_POINTS = 10_000  # for any one thing, above or below 0
# A log within SEATS has no more rows than seats. The rest is room for titles and skipped rows.
ROWS = 250_000
COLUMNS = PLAYERS * 3
CELLS = 10_000_000
FILE_BYTES = 50 * 2**20
UNPACKED_BYTES = 500 * 2**20
RECORDS = 2_000_000  # objects and lists in a JSON file, or tags in an XML file
NESTING = 50  # of those inside each other
SHEET_BYTES = 300 * 2**20  # of one reply from Google, which is about four million filled cells
REQUEST_BYTES = 64 * 2**10
FORECAST_GAMES = 2_000  # the forecast learns from only the latest
