"""The pages of a log that is rated in its keeper's or a friend's own browser. `page/` runs them there."""
