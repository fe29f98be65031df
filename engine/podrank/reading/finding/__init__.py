"""Finding the mapping of a tab: from its headers where they are known, and otherwise by asking its keeper."""
