"""What records are about. Every subject has a field in each role, so any bucket takes any."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from random import Random
from typing import Any

from ds4_assets.families._shared.names import CITIES, FAMILY_NAMES, GIVEN_NAMES
from ds4_assets.families._shared.writing import listed, long_date
from ds4_assets.families.structured_outputs import schemas
from ds4_assets.families.structured_outputs.schemas import Json

ROLES = ["kind", "count", "amount", "day", "flag", "person", "city", "tags"]
# The roles that fit in a table's cell.
SCALARS = ROLES[:-1]


@dataclass(frozen=True)
class Field:
    role: str
    name: str
    # What prose says of a record, with `{}` for the value, or for a flag's "not".
    clause: str
    # The words to choose from, or the lowest and highest number.
    options: tuple[str, ...]

    @cached_property
    def schema(self) -> Json:
        if self.role in ("count", "amount"):
            base = schemas.INTEGER if self.role == "count" else schemas.NUMBER
            return base | {"minimum": int(self.options[0]), "maximum": int(self.options[1])}
        if self.options:
            words = schemas.one_of_these(self.options)
            return schemas.array(words) if self.role == "tags" else words
        return {"day": schemas.DATE, "flag": schemas.BOOLEAN}.get(self.role, schemas.TEXT)

    def draw(self, rng: Random) -> Any:
        match self.role:
            case "count":
                return rng.randint(int(self.options[0]), int(self.options[1]))
            case "amount":
                return rng.randint(int(self.options[0]) * 100, int(self.options[1]) * 100) / 100
            case "day":
                return str(date(2024, 1, 1) + timedelta(rng.randrange(1400)))
            case "flag":
                return rng.random() < 0.5
            case "person":
                return person(rng)
            case "tags":
                return rng.sample(self.options, rng.randint(2, 3))
        return rng.choice(self.options or CITIES)

    def redraw(self, rng: Random, old: Any) -> Any:
        while (new := self.draw(rng)) == old:
            pass
        return new

    def say(self, value: Any) -> str:
        if self.role == "flag":
            value = "" if value else "not "
        elif self.role == "tags":
            value = listed([f'"{tag}"' for tag in value])
        elif self.role == "amount":
            value = f"{value:,.2f}"
        elif self.role == "day":
            value = long_date(date.fromisoformat(value))
        return self.clause.format(value)


@dataclass(frozen=True)
class Subject:
    noun: str
    prefix: str
    fields: dict[str, Field]

    @property
    def plural(self) -> str:
        return f"{self.noun}s"

    @property
    def id_schema(self) -> Json:
        return {"type": "string", "pattern": f"^{self.prefix}-[0-9]{{4}}$"}

    def pick(self, roles: list[str]) -> list[Field]:
        return [self.fields[role] for role in roles]

    def records(self, rng: Random, fields: list[Field], count: int) -> list[Json]:
        """Flat records with different ids, in no order."""
        return [
            {"id": f"{self.prefix}-{number}"} | {field.name: field.draw(rng) for field in fields}
            for number in rng.sample(range(1000, 10_000), count)
        ]

    def columns(self, fields: list[Field]) -> Json:
        return {"id": self.id_schema} | {field.name: field.schema for field in fields}


def person(rng: Random) -> str:
    return f"{rng.choice(GIVEN_NAMES)} {rng.choice(FAMILY_NAMES)}"


def _subject(block: str) -> Subject:
    head, *lines = block.strip().splitlines()
    fields = {}
    for role, line in zip(ROLES, lines, strict=True):
        name, clause, *options = line.split(" | ")
        fields[role] = Field(role, name, clause, tuple("".join(options).split()))
    noun, prefix = head.split()
    return Subject(noun, prefix, fields)


# A noun and an id prefix, then `name | clause | options` for each of ROLES.
_CATALOGUE = """
shipment SHP
mode | travels by {} | road rail sea air
pallets | fills {} pallets | 2 40
weight_kg | weighs {} kg | 80 9000
dispatch_date | leaves on {}
insured | is {}insured
dispatcher | is dispatched by {}
destination | is bound for {}
labels | carries the labels {} | fragile chilled upright oversize urgent

workshop WKS
topic | is about {} | pottery welding baking printing
seats | has {} seats | 6 60
fee_eur | costs {} euros | 15 400
start_date | starts on {}
accredited | is {}accredited
tutor | is taught by {}
city | takes place in {}
includes | includes {} | lunch materials parking handouts tools

apartment APT
heating | has {} heating | gas electric district solar
rooms | has {} rooms | 2 9
rent_eur | rents for {} euros a month | 450 3800
available_from | is available from {}
furnished | is {}furnished
agent | is listed by {}
city | is in {}
amenities | comes with {} | balcony lift cellar garage garden

sample SMP
material | consists of {} | soil water sediment ice
vials | is split into {} vials | 2 24
mass_g | has a mass of {} g | 5 950
collected_on | was collected on {}
sterile | is {}sterile
analyst | is analysed by {}
origin | comes from {}
assays | needs the assays {} | nitrate lead salinity pollen isotopes

ticket TKT
priority | has {} priority | low normal high critical
replies | has {} replies | 2 45
hours_logged | has {} hours logged | 2 120
opened_on | was opened on {}
escalated | is {}escalated
assignee | is assigned to {}
office | came from the {} office
components | affects the components {} | login billing search export mobile

concert CON
genre | features {} music | jazz folk choral electronic
musicians | has {} musicians on stage | 3 80
ticket_price | costs {} dollars a ticket | 12 240
concert_date | is set for {}
sold_out | is {}sold out
promoter | is promoted by {}
city | is staged in {}
facilities | offers {} | bar cloakroom captions seating streaming

grant GRT
discipline | funds research in {} | ecology linguistics robotics medicine
duration_months | runs for {} months | 6 60
budget_usd | is worth {} dollars | 4000 90000
awarded_on | was awarded on {}
renewable | is {}renewable
investigator | is led by {}
host_city | is hosted in {}
covers | covers {} | travel salaries equipment publishing fieldwork

vehicle VEH
fuel | runs on {} | petrol diesel hydrogen electricity
seats | seats {} people | 2 18
daily_rate | is hired out at {} pounds a day | 25 320
next_service | is due for service on {}
automatic | is {}automatic
mechanic | is maintained by {}
depot | is kept at the {} depot
extras | is fitted with {} | towbar camera navigation roofbox chains

manuscript MSS
category | is classed as {} | memoir fantasy history poetry
pages | runs to {} pages | 60 900
advance_gbp | earned an advance of {} pounds | 500 30000
due_date | is due on {}
illustrated | is {}illustrated
editor | is edited by {}
print_city | will be printed in {}
editions | is planned as {} | hardback paperback ebook audio braille

orchard ORC
crop | grows {} | apples pears cherries plums
trees | has {} trees | 40 2500
area_ha | covers {} hectares | 2 90
inspection_date | is to be inspected on {}
organic | is {}organic
grower | is run by {}
nearest_city | lies near {}
equipment | is equipped with {} | irrigation netting beehives fencing sensors

invoice INV
payment_method | is payable by {} | transfer cheque cash voucher
line_count | has {} lines | 2 35
total_eur | comes to {} euros | 30 18000
issued_on | was issued on {}
disputed | is {}disputed
account_manager | is managed by {}
branch | belongs to the {} branch
services | bills for {} | design hosting training repairs consulting

exhibit EXH
material | is made of {} | bronze ivory glass silk
pieces | consists of {} pieces | 2 30
height_cm | stands {} cm high | 4 260
acquired_on | was acquired on {}
on_display | is {}on display
curator | is curated by {}
found_in | was found in {}
risks | is at risk from {} | light damp heat dust vibration
"""
SUBJECTS = [_subject(block) for block in _CATALOGUE.split("\n\n")]
