"""One country under its many names."""

from functools import cache

from podrank.model.games import Country
from podrank.model.text import squash

# Everyday names that ISO 3166 lacks. The first of each is the one shown.
_EVERYDAY = {
    "AE": ["United Arab Emirates", "UAE"],
    "BN": ["Brunei"],
    "CD": ["DR Congo", "DRC", "Democratic Republic of the Congo"],
    "CI": ["Côte d'Ivoire", "Ivory Coast"],
    "CV": ["Cabo Verde", "Cape Verde"],
    "DE": ["Germany", "Deutschland"],
    "FM": ["Micronesia"],
    "GB": ["United Kingdom", "UK", "Britain", "Great Britain"],
    "KR": ["South Korea", "Korea", "Republic of Korea"],
    "MK": ["North Macedonia", "Macedonia"],
    "MM": ["Myanmar", "Burma"],
    "MO": ["Macao", "Macau"],
    "NL": ["Netherlands", "Holland"],
    "PS": ["Palestine"],
    "RU": ["Russia"],
    "SZ": ["Eswatini", "Swaziland"],
    "TR": ["Türkiye", "Turkey"],
    "US": ["United States", "America"],
    "VA": ["Vatican City", "Vatican"],
}


@cache
def _index() -> dict[str, Country]:
    import pycountry

    index = {}
    for entry in pycountry.countries:
        iso = [getattr(entry, name, "") for name in ("common_name", "name", "official_name", "alpha_2", "alpha_3")]
        names = [*_EVERYDAY.get(entry.alpha_2, []), *filter(None, iso)]
        index.update(dict.fromkeys([entry.flag, *map(squash, names)], Country(names[0], entry.flag)))
    return index


def country_of(name: str) -> Country:
    """A name that is no country, such as a school, is a team of that name."""
    key = squash(name.casefold().removeprefix("the ").replace("&", "and"))
    return _index().get(key or name) or Country(name)
