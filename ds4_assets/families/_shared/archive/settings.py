"""What archives are about.

A setting has five tiers of things. Each thing has one figure, and belongs to one thing of the
next tier: a consignment to a vessel, that to a terminal, that to a manager, who has a mentor.
"""

from typing import NamedTuple


class Link(NamedTuple):
    role: str
    # Says the same as the role: the carrier of X is Y, and X is carried by Y.
    verb: str
    # Another role, which a hasty reader might take for this one.
    lookalike: str


class Measure(NamedTuple):
    noun: str
    unit: str
    low: int
    high: int
    lookalike: str


class Tier(NamedTuple):
    noun: str
    plural: str
    # How a name reads in a sentence.
    pattern: str
    link: Link
    measure: Measure


class Setting(NamedTuple):
    tiers: tuple[Tier, ...]
    # What things of the third tier keep in stock.
    goods: str


FIRST_PERSON_TIER, LAST_TIER = 3, 4
# Other ways to write a unit, which an answer may use.
UNIT_SPELLINGS = {
    "kilograms": "kg kilos",
    "tonnes": "t tons",
    "metres": "m meters",
    "kilometres": "km kilometers",
    "square metres": "sq m m² m2 sqm meters",
    "litres": "l liters",
    "hours": "h hrs",
    "hectares": "ha",
    "kilowatts": "kw",
    "gigabytes": "gb",
    "terabytes": "tb",
}

_PERSON = Tier(
    "person",
    "people",
    "{}",
    Link("mentor", "mentored by", "holiday stand-in"),
    Measure("signing limit", "euros", 1200, 48000, "travel allowance"),
)


def _tier(names: str, link: str, measure: str, low: int, high: int) -> Tier:
    noun, plural, pattern = names.split(", ")
    figure, unit, lookalike = measure.split(", ")
    return Tier(
        noun, plural, pattern, Link(*link.split(", ")), Measure(figure, unit, low, high, lookalike)
    )


def _setting(goods: str, *tiers: tuple[str, str, str, int, int]) -> Setting:
    return Setting((*(_tier(*tier) for tier in tiers), _PERSON, _PERSON), goods)


# fmt: off
SETTINGS = [
    _setting(
        "pallets",
        ("consignment, consignments, consignment {}", "carrier, carried by, standby vessel",
         "declared weight, kilograms, weight allowance", 300, 9800),
        ("vessel, vessels, the MV {}", "home terminal, based at, emergency berth",
         "cargo capacity, tonnes, ballast capacity", 2000, 48000),
        ("terminal, terminals, the {} terminal", "manager, managed by, safety officer",
         "quay length, metres, fence length", 150, 2400),
    ),
    _setting(
        "reagent kits",
        ("study, studies, study {}", "host laboratory, hosted by, external reviewer",
         "budget, euros, contingency reserve", 8000, 96000),
        ("laboratory, laboratories, the {} laboratory", "funder, funded by, auditor",
         "floor area, square metres, storage area", 120, 1900),
        ("institute, institutes, the {} institute", "director, directed by, press officer",
         "library stock, volumes, off-site deposit", 3000, 72000),
    ),
    _setting(
        "display cases",
        ("exhibit, exhibits, exhibit {}", "owner, owned by, would-be buyer",
         "insured value, euros, restoration cost", 1500, 88000),
        ("trust, trusts, the {} trust", "partner museum, partnered with, meeting venue",
         "annual income, euros, annual expenditure", 21000, 99000),
        ("museum, museums, the {} museum", "curator, curated by, registrar",
         "gallery space, square metres, workshop space", 400, 7600),
    ),
    _setting(
        "spare drives",
        ("database, databases, database {}", "host cluster, hosted on, test cluster",
         "live size, gigabytes, backup size", 110, 8900),
        ("cluster, clusters, the {} cluster", "home facility, housed in, recovery site",
         "disk capacity, terabytes, tape capacity", 140, 3600),
        ("facility, facilities, the {} facility", "supervisor, supervised by, fire warden",
         "power rating, kilowatts, cooling load", 600, 9400),
    ),
    _setting(
        "seed sacks",
        ("plot, plots, plot {}", "tenant, leased to, nearest neighbour",
         "recorded harvest, kilograms, forecast harvest", 700, 19000),
        ("farm, farms, the {} farm", "supplier, supplied by, insurer",
         "arable area, hectares, woodland area", 105, 1300),
        ("cooperative, cooperatives, the {} cooperative", "chair, chaired by, treasurer",
         "silo capacity, tonnes, cold-store capacity", 800, 26000),
    ),
    _setting(
        "brake pads",
        ("railcar, railcars, railcar {}", "assigned line, assigned to, diversion route",
         "running time, hours, idle time", 900, 41000),
        ("line, lines, the {} line", "service depot, serviced by, overflow yard",
         "route length, kilometres, cabling length", 102, 940),
        ("depot, depots, the {} depot", "head, headed by, union delegate",
         "fuel reserve, litres, coolant reserve", 4000, 65000),
    ),
    _setting(
        "paper reels",
        ("title, titles, title {}", "publisher, published by, unsuccessful bidder",
         "print run, copies, pre-order total", 600, 24000),
        ("imprint, imprints, the {} imprint", "contracted press, contracted to, fallback press",
         "marketing budget, euros, translation budget", 5000, 83000),
        ("press, presses, the {} press", "owner, owned by, accountant",
         "daily output, sheets, daily wastage", 9000, 97000),
    ),
    _setting(
        "valve kits",
        ("pump, pumps, pump {}", "home station, installed at, testing site",
         "hourly flow, litres, tank volume", 450, 16000),
        ("station, stations, the {} station", "operator, operated by, inspection body",
         "pipe length, metres, cable length", 700, 31000),
        ("utility, utilities, the {} utility", "chief executive, led by, legal adviser",
         "customer base, households, waiting list", 6000, 92000),
    ),
]
# fmt: on

# A place is named by a stem and an ending. Two with one stem are easy to mix up.
STEMS = """
    Alder Ash Bar Bel Birch Black Bram Brent Cal Carl Clay Cran Dal Dun Elm Fair Fen Gar Glen Hal
    Hart Haw Hol Kel Ken Kirk Lang Lin Mar Mel Nor Oak Pem Rad Red Ros Rush Sal Shel Stan Stour Tal
    Thorn Up Wal Wex Whit Win
""".split()
ENDINGS = """
    bourne bridge brook bury by combe cote croft dale den field ford gate hurst ley mere mont stead
    ton wick wood worth
""".split()
CODE_LETTERS = "BCDFGHJKLMNPRTVWXZ"
