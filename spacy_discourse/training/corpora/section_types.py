"""Section types, grouped from Wikipedia's commonest headings."""

import re

from ...models.topics import OTHER_SECTION

HEADINGS = {
    "history": "(early |operational |service )?history|background|origins?|aftermath|legacy",
    "life": (
        "biography|life|(early|personal|later|private) life( and .*)?|early years|personal"
        "|family|death|life and (career|works?)"
    ),
    "career": r"(\w+ )?career",
    "plot": "plot( summary| synopsis)?|synopsis|story|storyline|premise|characters",
    "production": "production|development|design( and .*)?|construction|recording|composition",
    "reception": (
        "(critical )?(reception|response)|reviews|criticism|controvers(y|ies)|awards( and .*)?"
        "|honou?rs( and awards)?|chart performance|box office"
    ),
    "description": "description|architecture|features|structure|gameplay|characteristics",
    "geography": "geography|location|climate|geology|(distribution|habitat)( and .*)?|ecology",
    "demographics": "demographics|population|demography",
    "economy": "economy|industry|agriculture|tourism",
    "transport": "transport(ation)?|route( description)?|infrastructure",
    "name": "etymology|name|naming|toponymy|taxonomy",
}
KNOWN_HEADING = re.compile("|".join(HEADINGS.values()), re.IGNORECASE)


def section_type(heading: str) -> str:
    matching = (name for name, form in HEADINGS.items() if re.fullmatch(form, heading.lower()))
    return next(matching, OTHER_SECTION)
