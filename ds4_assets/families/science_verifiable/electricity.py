"""Direct- and alternating-current circuits."""

from math import exp, log, pi
from random import Random

from ds4_assets.episode import Level
from ds4_assets.families._shared.word_problems import Question
from ds4_assets.families.science_verifiable.posing import reading, science_bucket


@science_bucket("The network is reduced from the far end, and voltages are carried back along it.")
def resistor_ladder(rng: Random, level: Level) -> Question:
    """Find a current, voltage or power in a ladder of series and parallel resistors."""
    source = rng.choice(["battery", "DC supply", "solar module", "fuel cell"])
    rungs = [(rng.randint(2, 68), rng.randint(10, 220)) for _ in range(level.pick(1, 2, 4))]
    volts, load = reading(rng, 6, 48, 2), rng.randint(10, 150)
    inner = reading(rng, 0.3, 3, 2) if level else 0
    beyond, fraction = float(load), 1.0
    for series, shunt in reversed(rungs):
        parallel = beyond * shunt / (beyond + shunt)
        beyond = series + parallel
        fraction *= parallel / beyond
    current = volts / (beyond + inner)
    across = current * beyond * fraction
    nodes = "ABCDE"[: len(rungs) + 1]
    wiring = " ".join(
        f"A resistor of {series} Ω joins {a} to {b}, and one of {shunt} Ω joins {b} to G."
        for (series, shunt), a, b in zip(rungs, nodes, nodes[1:], strict=False)
    )
    resistance = f"an internal resistance of {inner} Ω" if inner else "no internal resistance"
    ask, answer, unit = level.pick(
        (f"What current does the {source} deliver?", 1000 * current, "mA"),
        ("What is the voltage across the load?", across, "V"),
        ("What power does the load dissipate?", 1000 * across**2 / load, "mW"),
    )
    return Question(
        {"emf": volts, "internal": inner, "rungs": rungs, "load": load},
        f"A {source} with an emf of {volts} V and {resistance} is [connected|wired] between points "
        f"A and G. {wiring} A load of {load} Ω also joins {nodes[-1]} to G. {ask}",
        f"From the load back, the network reduces to {beyond:.6g} Ω. It draws {current:.6g} A, and "
        f"{across:.6g} V reaches the load.",
        answer,
        unit,
    )


@science_bucket("Capacitors are combined correctly, and each phase has its own time constant.")
def capacitors(rng: Random, level: Level) -> Question | None:
    """Find stored energy, a charging voltage or a discharge time for combined capacitors."""
    first, second = sorted(rng.sample(range(10, 480, 2), 2))
    joined, volts = rng.choice(["series", "parallel"]), reading(rng, 5, 60, 2)
    total = first + second if joined == "parallel" else first * second / (first + second)
    facts: dict[str, object] = {"capacitors": (first, second), "joined": joined, "supply": volts}
    place = rng.choice(["a timer circuit", "a camera flash", "a sensor board", "a lab exercise"])
    text = f"In {place}, uncharged capacitors of {first} μF and {second} μF are [joined|connected] "
    text += f"in {joined}. "
    working = f"Together they make {total:.6g} μF."
    if level is Level.easy:
        text += f"The pair is fully charged to {volts} V. How much energy does it store?"
        return Question(facts, text, f"{working} E = CV²/2.", total * volts**2 / 2000, "mJ")
    charging = reading(rng, 5, 90, 2)
    constant = charging * total / 1000
    time = reading(rng, 0.3 * constant, 2.5 * constant, 2)
    reached = volts * (1 - exp(-time / constant))
    facts |= {"resistor": charging, "time": time}
    text += (
        f"The pair is charged from an ideal {volts} V supply through {charging} kΩ for {time} s. "
    )
    working += f" With RC = {constant:.6g} s, the voltage reaches {reached:.6g} V."
    if level is Level.medium:
        return Question(facts, f"{text}What is the voltage across the pair?", working, reached, "V")
    drains, left = sorted(rng.sample(range(10, 100), 2)), reading(rng, 0.1, 0.5, 2)
    energy = total * reached**2 / 2000
    if (floor := reading(rng, left * energy / 2, left * energy, 2)) < 0.01:
        return None
    constant = total / 1000 / (1 / drains[0] + 1 / drains[1])
    text += (
        f"The supply is then removed, and the pair discharges through {drains[0]} kΩ and "
        f"{drains[1]} kΩ in parallel. How long does its stored energy take to fall to {floor} mJ?"
    )
    working += f" It holds {energy:.6g} mJ, which decays as exp(-2t/RC) with RC = {constant:.6g} s."
    facts |= {"drains": drains, "floor": floor}
    return Question(facts, text, working, constant / 2 * log(energy / floor), "s")


@science_bucket("Reactances are combined with resistance as phasors, not added as plain numbers.")
def alternating_current(rng: Random, level: Level) -> Question:
    """Find the current or power in an RL, series RLC or mixed AC circuit."""
    device = rng.choice(["coil", "relay winding", "choke", "solenoid"])
    volts, hertz = rng.randint(12, 240), rng.choice([50, 60, 120, 400])
    ohms, millihenries = rng.randint(8, 120), rng.randint(20, 400)
    coil = complex(ohms, 2 * pi * hertz * millihenries / 1000)
    facts = {"volts": volts, "hertz": hertz, "ohms": ohms, "inductance": millihenries}
    text = f"A {device} [acts as|can be modelled as] {ohms} Ω in series with {millihenries} mH. "
    supply = f"a sinusoidal supply of {volts} V rms at {hertz} Hz"
    working = f"The {device}'s reactance is {coil.imag:.6g} Ω."
    if level is Level.easy:
        text += f"It is connected to {supply}. What rms current flows?"
        working += f" Its impedance has magnitude {abs(coil):.6g} Ω."
        return Question(facts, text, working, volts / abs(coil), "A")
    microfarads = facts["capacitance"] = rng.randint(5, 90)
    capacitor = complex(0, -1e6 / (2 * pi * hertz * microfarads))
    if level is Level.medium:
        whole = coil + capacitor
        text += f"It is in series with a capacitor of {microfarads} μF across {supply}. "
    else:
        feed = facts["feed"] = rng.randint(5, 80)
        whole = feed + coil * capacitor / (coil + capacitor)
        text += f"A capacitor of {microfarads} μF is put in parallel with the whole {device}, and "
        text += f"the two are fed through a series resistor of {feed} Ω from {supply}. "
    current = volts / abs(whole)
    working += f" The circuit's impedance is ({whole:.6g}) Ω, so {current:.6g} A flows, and the "
    working += "power is I² times the real part."
    text += "What average power does the supply deliver?"
    return Question(facts, text, working, current**2 * whole.real, "W")
