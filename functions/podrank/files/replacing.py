"""Whether a workbook can be written over without losing anything of its user's."""

import warnings
from contextlib import closing
from pathlib import Path
from typing import Any

from podrank.model.tabs import SIGNATURE
from podrank.sections import OUTPUTS

WRITTEN_TABS = "podrank.tabs"  # a document property: the numbers of the tabs that were written, with spaces between


def holds_only_our_tabs(path: Path) -> bool:
    """A copy of one of our tabs has our signature, but another name. A chart sheet has no cells."""
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"), closing(load_workbook(path, read_only=True)) as workbook:
            titles = _written_titles(workbook)
            ours = [sheet for sheet in workbook.worksheets if sheet.title in titles and _is_signed(sheet)]
            return len(ours) == len(workbook.sheetnames)
    except Exception:  # whatever cannot be read is not known to be ours
        return False


def _written_titles(workbook: Any) -> set[str]:
    """The names of the tabs that Podrank wrote. In a workbook that does not list them, any of our names will do."""
    stored = next((item.value.split() for item in workbook.custom_doc_props if item.name == WRITTEN_TABS), None)
    return {output.title for output in OUTPUTS if stored is None or str(output.number) in stored}


def _is_signed(sheet: Any) -> bool:
    return str(sheet["A1"].value).endswith(SIGNATURE)
