"""From a workbook to games, in two jobs.

`finding` gets a tab's mapping from its headers, or by asking the log's keeper. Cells can only raise a doubt or suggest
an answer. `extraction` turns a table and a mapping into games.
"""
