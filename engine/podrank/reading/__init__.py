"""From a workbook to games, by one rule:

columns -> a mapping -> the games under it -> the same vetoes for all -> rate, or ask
"""
