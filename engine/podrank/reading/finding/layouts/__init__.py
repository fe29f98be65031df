"""The layouts, a file each. A layout makes a mapping `by_headers`, `by_answers`, or in both ways."""
