"""The tabs that Podrank knows by name, and how it knows its own."""

GAMES_TAB, PLAYERS_TAB, SETTINGS_TAB = "Games", "Players", "Settings"
ADJUSTMENTS_TAB = "Adjustments"
COMPANION_TABS = (SETTINGS_TAB, PLAYERS_TAB, ADJUSTMENTS_TAB)  # these go with a log, and are never one
USUAL_LOG_TABS = (GAMES_TAB, "Ranked game log")
# Ends the first cell of every output tab, so that no copy or download of one is taken for a log.
SIGNATURE = "Written by Podrank."
