"""Bad input as data with an address."""

from dataclasses import dataclass


def column_letters(column: int) -> str:
    """0 is A, 26 is AA."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


@dataclass(frozen=True, slots=True, order=True)
class Address:
    tab: str
    row: int  # from 1, as the user sees it
    column: int  # from 0
    play: str = ""  # the title and date of an imported play, which has no cell. Its row is its number in the file

    @property
    def cell(self) -> str:
        return self.play or f"{column_letters(self.column)}{self.row}"

    def __str__(self) -> str:
        return f"{self.tab}, {self.play}" if self.play else f"{self.tab}!{self.cell}"


@dataclass(frozen=True, slots=True)
class Problem:
    """Something to check that did not stop the run."""

    address: Address | None
    what: str
    fix: str
    skipped: bool = False
    is_uncounted: bool = False  # it is about league points that were typed, and are left out
    doubted_name: str = ""  # listing it in Players would end the doubt

    @property
    def message(self) -> str:
        return f"{self.what} {self.fix}"


class Skip(Exception):
    """This game cannot be rated. The others can."""

    def __init__(self, address: Address, what: str, fix: str) -> None:
        self.address, self.problem = address, Problem(address, what, fix, skipped=True)


class Refusal(Exception):
    """Nothing can be rated until the user acts."""

    code = "unreadable_log"

    def __init__(self, what: str, fix: str, address: Address | None = None) -> None:
        self.what = f"{address}: {what}" if address else what
        self.fix = fix
        super().__init__(f"{self.what} {fix}")


class BadSetting(Refusal):
    """Every bad setting at once."""

    code = "bad_setting"

    def __init__(self, *faults: Problem) -> None:
        self.faults = faults
        if len(faults) == 1:
            super().__init__(faults[0].what, faults[0].fix, faults[0].address)
        else:
            each = (f"{fault.address}: {fault.message}" if fault.address else fault.message for fault in faults)
            super().__init__(f"{len(faults)} settings need fixing.", " ".join(each))


class OverLimit(Refusal):
    code = "over_limit"
