"""A log and a selection, rated."""
