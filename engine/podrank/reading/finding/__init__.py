"""From a tab to a mapping: its header row, a role for each column, and the shape that those roles make."""
