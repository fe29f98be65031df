"""The read-only pages and data of one log."""
