"""Cells, games, problems, settings and limits: the words that every other room uses."""
