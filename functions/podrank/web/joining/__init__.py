"""How a group joins: the invite page, and the route that gives a spreadsheet its key."""
