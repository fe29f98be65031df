"""The Reading tab: how each column was read."""

from podrank.reading.log import Log
from podrank.sections.table import Column, Style, Table, caption


def reading_table(log: Log) -> Table:
    columns = [Column("Column", Style.TOPIC, 130), Column("Read as", Style.PROSE, 200)]
    rows = [pair for reading in log.readings for pair in reading.meanings]
    return Table([caption("How your log was read.")], columns, rows)
