"""Physics by integration, root finding and circuit equations, where the buckets use formulas."""

from cmath import rect
from math import exp, log, pi, radians, sqrt

import numpy as np

from tests.support.second_routes import root, solve


def integrate(slope, state, time, steps=300):
    """The state after `time`, by the classical Runge-Kutta method."""
    state, h = np.array(state, float), time / steps
    for _ in range(steps):
        a = np.array(slope(*state))
        b = np.array(slope(*(state + h * a / 2)))
        c = np.array(slope(*(state + h * b / 2)))
        state = state + h * (a + 2 * b + 2 * c + np.array(slope(*(state + h * c)))) / 6
    return state


def staged_motion(start, stages, braking=None):
    times, speeds = [0], [start * 1000 / 3600]
    for gain, seconds, cruise in stages:
        times += [times[-1] + seconds, times[-1] + seconds + cruise]
        speeds += [speeds[-1] + gain * seconds] * 2
    if braking:
        times, speeds = [*times, times[-1] + speeds[-1] / braking], [*speeds, 0]
    distance = np.trapezoid(speeds, times)
    return distance / 1000 / (times[-1] / 3600) if len(stages) > 1 else distance


def projectile(g, speed, height, angle, kept=None):
    velocity, total = rect(speed, radians(angle)), 0
    up = velocity.imag
    for _ in range(3 if kept else 1):
        time = max(np.roots([-g / 2, up, height]).real)
        total, height, up = total + time, 0, (g * time - up) * (kept or 0) / 100
    return velocity.real * total


def forces_and_friction(g, mass, friction, angle, pull=None, hanging=None, pulley=None):
    weight = rect(mass * g, radians(angle))
    if pull:
        return (pull - weight.imag - friction * weight.real) / mass
    for way in (1, -1):
        # One equation for each body, in the acceleration and the two tensions.
        ramp = [mass, -1, 0, -weight.imag - way * friction * weight.real]
        gain, _, tension = solve([ramp, [hanging, 0, 1, hanging * g], [pulley / 2, 1, -1, 0]])
        if gain * way > 0:
            return tension
    raise AssertionError("it does not slide")


def work_and_energy(g, mass, speed, drop, length=0, friction=0, stiffness=None):
    squared = speed**2 + 2 * g * drop - 2 * friction * g * length
    if stiffness:
        # Harmonic motion about a centre that friction shifts.
        shift = friction * mass * g / (1000 * stiffness)
        return 100 * (abs(complex(shift, sqrt(squared * mass / (1000 * stiffness)))) - shift)
    return sqrt(squared) if length else mass * squared / 2


def collisions(masses, speeds, restitution, angle=None):
    def bounce(m, u, n, v):
        return solve([[m, n, m * u + n * v], [-1, 1, restitution * (u - v)]])

    (m1, m2, *third), (u1, u2) = masses, speeds
    if not angle:
        return abs(bounce(m1, u1, m2, -u2)[1])
    pair, struck = bounce(
        m1 + m2, abs(m1 * u1 + rect(m2 * u2, radians(angle))) / (m1 + m2), *third, 0
    )
    return 100 - 100 * ((m1 + m2) * pair**2 + third[0] * struck**2) / (m1 * u1**2 + m2 * u2**2)


def orbits(mass, radius, height, ask=None, target=None, **constants):
    pull, low = constants["G"] * mass * 1e4, radius + height  # in km and s

    def circling(r):
        return root(lambda v: v * v / r - pull / r**2, 0, 100)

    if not target:
        return sqrt(4 * pi**2 * low**3 / pull) / 60 if ask else circling(low)
    high = radius + target
    # Energy and angular momentum are the same at both ends of the transfer.
    near = root(lambda v: v * v * (1 - (low / high) ** 2) / 2 - pull / low + pull / high, 0, 100)
    return 1000 * (near - circling(low) + circling(high) - near * low / high)


def resistor_ladder(emf, internal, rungs, load):
    loops = len(rungs) + 1
    mesh = np.zeros((loops, loops))
    mesh[0, 0], mesh[-1, -1] = internal, load
    for n, (series, shunt) in enumerate(rungs):
        mesh[n : n + 2, n : n + 2] += [[series + shunt, -shunt], [-shunt, shunt]]
    currents = np.linalg.solve(mesh, emf * np.eye(loops)[0])
    return {2: 1000 * currents[0], 3: currents[-1] * load, 5: 1000 * currents[-1] ** 2 * load}[
        loops
    ]


def capacitors(capacitors, joined, supply, resistor=None, time=None, drains=None, floor=None):
    farads = [c / 1e6 for c in capacitors]

    def volts(charge):
        return sum(charge / c for c in farads) if joined == "series" else charge / sum(farads)

    if not resistor:
        return 1000 * supply * root(lambda q: volts(q) - supply, 0, 1) / 2
    (charge,) = integrate(lambda q: [(supply - volts(q)) / (1000 * resistor)], [0], time, 60)
    if not drains:
        return volts(charge)
    final = root(lambda q: 1000 * q * volts(q) / 2 - floor, 0, 1)
    charges = np.linspace(final, charge, 2000)
    return np.trapezoid(1 / sum(volts(charges) / (1000 * r) for r in drains), charges)


def alternating_current(volts, hertz, ohms, inductance, capacitance=None, feed=None):
    omega = 2 * pi * hertz
    reactance = omega * inductance / 1000
    if not feed:
        net = reactance - (1e6 / (omega * capacitance) if capacitance else 0)
        current = volts / sqrt(ohms**2 + net**2)
        return current**2 * ohms if capacitance else current
    coil = 1 / complex(ohms, reactance)
    node = volts / feed / (1 / feed + coil + 1j * omega * capacitance / 1e6)
    return abs(volts - node) ** 2 / feed + abs(node * coil) ** 2 * ohms


def thin_lenses(height, lenses):
    # Along a ray from the object's foot, height times slope is the same at object and image.
    y, slope = 0, 1
    for gap, focus in lenses:
        y += gap * slope
        slope -= y / focus
    return height / abs(slope)


def doppler_shift(pitch, sound, speed, other, ask=None):
    mine, theirs = speed / 3.6, other / 3.6

    def arrival(sent):
        met = root(lambda t: mine * sent + sound * (t - sent) - 500 - theirs * t, 0, 99)
        if not ask:
            return met
        return root(lambda t: 500 + theirs * met - sound * (t - met) - mine * t, 0, 99)

    return pitch / (arrival(1) - arrival(0)) - (pitch if ask else 0)


def calorimetry(water, heater=None, goal=None, metal=None, ice=(0, 0, 0, 0)):
    if heater:
        return root(
            lambda t: water[2] + heater[0] * heater[1] * t / (100 * water[0] * water[1]) - goal,
            0,
            1e4,
        )
    grams, specific, cold, melting = ice

    def surplus(final, melted):
        given = sum(mass * c * (start - final) for mass, c, start in (water, metal))
        return given - grams * specific * -cold - melted * (melting + water[1] * final)

    if surplus(0, grams) > 0:
        return root(lambda final: surplus(final, grams), 0, 100)
    return grams - root(lambda melted: surplus(0, melted), 0, grams)


def ideal_gas(vessels, zero, after=None, baths=None, **constants):
    def moles(litres, kpa, celsius):
        return kpa * 1000 * litres / 1000 / (constants.get("R", 8) * (celsius + zero))

    total = sum(moles(*vessel) for vessel in vessels)
    if after:
        return root(lambda p: moles(after[0], p, after[1]) - total * (100 - after[2]) / 100, 0, 1e6)
    if baths:
        warmed = list(zip(vessels, baths, strict=True))
        return root(lambda p: sum(moles(v[0], p, t) for v, t in warmed) - total, 0, 1e6)
    return total


def pipe_flow(
    bores, flow=None, density=None, g=None, climb=None, inlet=None, outlet=None, volume=None
):
    def speeds(per_minute):
        return [per_minute * 1e6 / 60 / (pi * bore**2 / 4) / 1000 for bore in bores]

    def pressure(per_minute):
        slow, fast = speeds(per_minute)
        head = 1000 * inlet / (density * g) + slow**2 / (2 * g)
        return (head - climb - fast**2 / (2 * g)) * density * g / 1000

    if volume:
        return 1000 * volume / root(lambda q: pressure(q) - outlet, 0, 1e6)
    return pressure(flow) if density else speeds(flow)[1] - speeds(flow)[0]


def radioactive_decay(half_life, start, days=None, limit=None, daughter=None, branch=None):
    rate = log(2) / half_life
    if limit:
        return root(lambda d: start * exp(-rate * 24 * d) - limit / 1000, 0, 999)
    if not daughter:
        return start * exp(-rate * 24 * days)
    other = log(2) / daughter
    chain = integrate(
        lambda a, b: [-rate * a, other * (a * branch / 100 - b)], [start, 0], 24 * days
    )
    return chain[1]
