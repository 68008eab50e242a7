"""Heat, gases, fluids and radioactive decay."""

from math import fsum, log, pi, sqrt
from random import Random

from ds4_assets.episode import Level
from ds4_assets.families._shared.word_problems import Question
from ds4_assets.families._shared.writing import listed
from ds4_assets.families.science_verifiable.posing import gravity, reading, science_bucket

_METALS = {"copper": 0.385, "aluminium": 0.897, "iron": 0.449, "silver": 0.235, "zinc": 0.388}
_WATER, _ICE, _MELTING = 4.18, 2.09, 334


@science_bucket("Heat lost equals heat gained, including any that goes into melting.")
def calorimetry(rng: Random, level: Level) -> Question | None:
    """Find a heating time or a final temperature, with ice that may not all melt."""
    water, warm = rng.randrange(150, 900, 5), rng.randint(12, 40)
    facts: dict[str, object] = {"water": (water, _WATER, warm)}
    specific = f"The specific heat capacity of water is {_WATER} J/(g·K)"
    if level is Level.easy:
        watts, share, goal = rng.randrange(400, 2400, 50), rng.randint(65, 95), rng.randint(60, 98)
        heat = water * _WATER * (goal - warm)
        return Question(
            facts | {"heater": (watts, share), "goal": goal},
            f"A [kettle|heater|hotplate] draws {watts} W and passes {share}% of it to {water} g of "
            f"water at {warm} °C. {specific}. How long does the water take to reach {goal} °C?",
            f"The water needs {heat:.6g} J, and receives {watts * share / 100:g} W.",
            heat / (watts * share / 100),
            "s",
        )
    metal = rng.choice(list(_METALS))
    mass, hot, c = rng.randrange(50, 600, 5), rng.randint(60, 98), _METALS[metal]
    facts["metal"] = (mass, c, hot)
    capacity, heat = water * _WATER + mass * c, water * _WATER * warm + mass * c * hot
    text = (
        f"An insulated [flask|cup|vessel] of negligible heat capacity holds {water} g of water at "
        f"{warm} °C. A piece of {metal} of mass {mass} g at {hot} °C is [dropped|lowered] in"
    )
    constants = f"{specific}, and that of {metal} is {c} J/(g·K)."
    working = f"In cooling to 0 °C, the water and the {metal} would give up {heat:.6g} J."
    if level is Level.hard:
        ice, cold = rng.randrange(30, 400, 5), -rng.randint(4, 25)
        facts["ice"] = (ice, _ICE, cold, _MELTING)
        text += f", along with {ice} g of ice at {cold} °C"
        constants += f" That of ice is {_ICE} J/(g·K), and it melts at 0 °C, taking {_MELTING} J/g."
        heat += ice * (_ICE * cold - _MELTING)
        capacity += ice * _WATER
        working += f" Warming and melting all the ice leaves {heat:.6g} J."
        if -0.9 * ice * _MELTING < heat < -10 * _MELTING:
            text += f". {constants} What mass of ice is there at equilibrium?"
            working += " The shortfall, divided by the heat of melting, is the ice that stays."
            return Question(facts, text, working, -heat / _MELTING, "g")
        if heat < 2 * capacity:
            return None
    text += f". {constants} What is the [final|equilibrium] temperature?"
    working += f" Divide by the total heat capacity, {capacity:.6g} J/K."
    return Question(facts, text, working, heat / capacity, "°C")


@science_bucket("Temperatures are in kelvin, and the amount of gas is conserved.")
def ideal_gas(rng: Random, level: Level) -> Question:
    """Use the ideal gas law for one vessel, a change of state, or joined vessels."""
    gas = rng.choice(["nitrogen", "argon", "helium", "neon", "dry air"])
    vessels = [
        (reading(rng, 2, 60), rng.randint(90, 900), rng.randint(5, 90))
        for _ in range(level.pick(1, 1, 3))
    ]
    amount = fsum(litres * kpa / (celsius + 273.15) for litres, kpa, celsius in vessels)
    states = [
        f"{v} L of {gas} at an absolute pressure of {p} kPa and {t} °C" for v, p, t in vessels
    ]
    ideal = "Treat the gas as ideal, with 0 °C = 273.15 K."
    facts: dict[str, object] = {"vessels": vessels, "zero": 273.15}
    working = f"With T in kelvin, nR is the total of PV/T, {amount:.6g} J/K."
    if level is Level.easy:
        text = f"A [tank|cylinder] holds {states[0]}. {ideal} [Take|Use] R = 8.314 J/(mol·K). "
        text += "What amount of gas does it hold?"
        return Question(facts | {"R": 8.314}, text, working, amount / 8.314, "mol")
    if level is Level.medium:
        litres, celsius, lost = reading(rng, 2, 60), rng.randint(-30, 200), rng.randint(5, 40)
        text = (
            f"A cylinder with a piston holds {states[0]}. After {lost}% of the gas has [leaked "
            f"out|escaped], the rest is brought to {litres} L and {celsius} °C. {ideal} What is "
            "its absolute pressure now?"
        )
        working += f" Keep {100 - lost}% of that, multiply by the new T and divide by the new V."
        pressure = amount * (1 - lost / 100) * (celsius + 273.15) / litres
        return Question(facts | {"after": (litres, celsius, lost)}, text, working, pressure, "kPa")
    baths = rng.sample(range(-40, 250), len(vessels))
    room = fsum(v / (t + 273.15) for (v, _, _), t in zip(vessels, baths, strict=True))
    text = (
        f"Three rigid [tanks|bulbs|vessels] are joined by closed pipes of negligible volume. The "
        f"first holds {states[0]}, the second {states[1]}, and the third {states[2]}. The pipes "
        f"are opened, and the three are then held at {listed(f'{t} °C' for t in baths)} "
        f"respectively. {ideal} At what absolute pressure does the gas settle?"
    )
    working += f" Afterwards P is shared, and the total of V/T is {room:.6g} L/K."
    return Question(facts | {"baths": baths}, text, working, amount / room, "kPa")


@science_bucket("Continuity fixes the speeds, and Bernoulli's equation the pressures.")
def pipe_flow(rng: Random, level: Level) -> Question | None:
    """Find a speed, a pressure or a flow rate in a pipe that narrows and climbs."""
    liquid, density = rng.choice(
        [("Water", 998), ("Brine", 1180), ("Kerosene", 810), ("Milk", 1030)]
    )
    wide = rng.randint(40, 150)
    narrow, flow = rng.randint(wide // 3, 3 * wide // 4), reading(rng, wide**2 / 40, wide**2 / 10)
    slow, fast = (flow / 60000 / (pi * (bore / 2000) ** 2) for bore in (wide, narrow))
    pipe = (
        f"a full circular pipe whose inner diameter [narrows|tapers] from {wide} mm to {narrow} mm"
    )
    facts: dict[str, object] = {"bores": (wide, narrow)}
    working = f"The speeds are {slow:.6g} m/s and {fast:.6g} m/s."
    if level is Level.easy:
        text = (
            f"{liquid} flows at {flow} L/min through {pipe}. By how much does its mean speed rise?"
        )
        return Question(facts | {"flow": flow}, text, working, fast - slow, "m/s")
    g, constant = gravity(rng)
    climb, inlet = reading(rng, 0.5, 6, 2), rng.randint(200, 450)
    facts |= {"density": density, "g": g, "climb": climb, "inlet": inlet}
    outlet = inlet - density * ((fast**2 - slow**2) / 2 + g * climb) / 1000
    if outlet < 20:
        return None
    text = (
        f"{liquid} of density {density} kg/m³ flows steadily, with no viscous losses, through "
        f"{pipe} while it climbs {climb} m. {constant} The gauge pressure at the wide end is "
        f"{inlet} kPa"
    )
    if level is Level.medium:
        text += f", and the flow is {flow} L/min. What is the gauge pressure at the narrow end?"
        working += " The pressure falls by ρ(v₂² - v₁²)/2 + ρgh."
        return Question(facts | {"flow": flow}, text, working, outlet, "kPa")
    outlet, volume = int(outlet) - 3, reading(rng, 5, 90, 2)
    head = 1000 * (inlet - outlet) / density - g * climb
    fast = sqrt(2 * head / (1 - (narrow / wide) ** 4))
    rate = fast * pi * (narrow / 2000) ** 2
    text += f", and at the narrow end it is {outlet} kPa. How long does {volume} m³ take to pass?"
    working = f"Bernoulli's equation and continuity give {fast:.6g} m/s at the narrow end, "
    working += f"which carries {rate:.6g} m³/s."
    facts |= {"outlet": outlet, "volume": volume}
    return Question(facts, text, working, volume / rate / 60, "min")


@science_bucket("Times share one unit, and the exponential law is applied to each nuclide.")
def radioactive_decay(rng: Random, level: Level) -> Question | None:
    """Find a remaining activity, a waiting time, or a daughter nuclide's activity."""
    sample = rng.choice(["A medical tracer", "A calibration source", "An irradiated foil"])
    half, start = reading(rng, 3, 70), rng.randrange(40, 900, 5)
    facts = {"half_life": half, "start": start}
    text = f"{sample} contains one radioactive nuclide, with a half-life of {half} hours and an "
    text += f"activity of {start} MBq. "
    days = reading(rng, half / 48, half / 6, 2)
    lives = 24 * days / half
    if level is Level.easy:
        text += f"It decays to a stable product. What is the activity {days} days later?"
        working = f"That is {lives:.6g} half-lives, each of which halves the activity."
        return Question(facts | {"days": days}, text, working, start / 2**lives, "MBq")
    if level is Level.medium:
        limit = rng.randrange(20, 900, 10)
        lives = log(1000 * start / limit, 2)
        text += f"It decays to a stable product. How long until the activity is {limit} kBq?"
        working = f"The activity must halve {lives:.6g} times, at {half} hours each."
        return Question(facts | {"limit": limit}, text, working, lives * half / 24, "days")
    other, branch = reading(rng, 2, 40), rng.randint(55, 95)
    if 0.7 < other / half < 1.4:
        return None
    daughter = (
        start * branch / 100 * half / (half - other) * (2**-lives - 2 ** (-24 * days / other))
    )
    text += (
        f"Of its decays, {branch}% give a daughter with a half-life of {other} hours, and the rest "
        f"a stable product. There is no daughter at first. What is the daughter's activity "
        f"{days} days later?"
    )
    working = (
        f"By Bateman's equation, it is {start} × {branch / 100} × {half}/({half} - {other}) × "
    )
    working += f"(2^(-t/{half}) - 2^(-t/{other})), with t = {24 * days:.6g} hours."
    facts |= {"days": days, "daughter": other, "branch": branch}
    return Question(facts, text, working, daughter, "MBq")
