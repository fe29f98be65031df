"""What Podrank assumes of the Sheets API, as claims that can be tried on Google and on the tests' fake alike."""

NO_SPREADSHEET = "1PodrankAsksForASpreadsheetThatDoesNotExist0"  # an id of the usual form
