"""Motion, forces, energy and momentum."""

from math import cos, hypot, pi, radians, sin, sqrt
from random import Random

from ds4_assets.episode import Level
from ds4_assets.families._shared.word_problems import Question
from ds4_assets.families.science_verifiable.posing import gravity, reading, science_bucket


@science_bucket("Speeds are put in m/s, and each stage starts where the one before ended.")
def staged_motion(rng: Random, level: Level) -> Question:
    """Find the distance or mean speed of a trip made in stages of constant acceleration."""
    vehicle = rng.choice(["tram", "delivery van", "motorcycle", "metro train", "test car"])
    start = rng.randint(10, 50)
    stages = [
        (reading(rng, 0.4, 2, 2), rng.randint(3, 9), rng.randint(5, 40) if level else 0)
        for _ in range(level.pick(1, 1, 2))
    ]
    speed, distance, time = start / 3.6, 0.0, 0.0
    text, working = f"A {vehicle} [passes a marker|crosses a line] at {start} km/h.", []
    for gain, seconds, cruise in stages:
        text += f" It {'then ' * bool(time)}[accelerates|speeds up] at {gain} m/s² for {seconds} s"
        text += f" and holds its new speed for {cruise} s." if cruise else "."
        distance += speed * seconds + gain * seconds**2 / 2 + (speed + gain * seconds) * cruise
        speed, time = speed + gain * seconds, time + seconds + cruise
        working.append(f"After {time:g} s it has covered {distance:.6g} m, at {speed:.6g} m/s.")
    facts: dict[str, object] = {"start": start, "stages": stages}
    if level:
        braking = facts["braking"] = reading(rng, 0.8, 4, 2)
        text += f" Finally it [brakes|slows] at {braking} m/s² until it stops."
        distance, time = distance + speed**2 / (2 * braking), time + speed / braking
        working.append(f"It stops after {time:.6g} s and {distance:.6g} m in all.")
    if level is Level.hard:
        text += " What is its average speed over the whole of this motion?"
        return Question(facts, text, " ".join(working), 3.6 * distance / time, "km/h")
    text += " [How far does it travel in all?|What total distance does it cover?]"
    return Question(facts, text, " ".join(working), distance, "m")


@science_bucket("The horizontal and vertical motions are treated apart and joined by the time.")
def projectile(rng: Random, level: Level) -> Question:
    """Find where a projectile lands: launched level, at an angle, or after a bounce."""
    thing = rng.choice(["ball", "rubber ball", "tennis ball", "golf ball", "lacrosse ball"])
    g, constant = gravity(rng)
    speed, height = reading(rng, 4, 35), reading(rng, 1.5, 45)
    angle = rng.randint(12, 70) if level else 0
    across, up = speed * cos(radians(angle)), speed * sin(radians(angle))
    impact = sqrt(up**2 + 2 * g * height)
    time = (up + impact) / g
    aim = f"{angle}° above the horizontal" if angle else "horizontally"
    text = f"From a platform {height} m above level ground, a machine [launches|fires] a {thing} "
    text += f"at {speed} m/s, aimed {aim}."
    working = f"It moves across at {across:.6g} m/s and lands after {time:.6g} s."
    facts = {"g": g, "speed": speed, "height": height, "angle": angle}
    landing = "first hits the ground"
    if level is Level.hard:
        kept = facts["kept"] = rng.randint(45, 90)
        text += f" At each bounce the ball keeps its horizontal speed, and rebounds with {kept}%"
        text += " of the vertical speed at which it landed."
        time += 2 * impact * (kept / 100 + (kept / 100) ** 2) / g
        working += (
            f" It hits at {impact:.6g} m/s downwards; two hops bring the time to {time:.6g} s."
        )
        landing = "hits the ground for the third time"
    text += f" [Ignore|Neglect] air resistance. {constant} How far has the ball moved "
    text += f"horizontally when it {landing}?"
    return Question(facts, text, working, across * time, "m")


@science_bucket("Forces are resolved along the slope, and friction opposes the actual motion.")
def forces_and_friction(rng: Random, level: Level) -> Question | None:
    """Apply Newton's second law on a floor, on a slope, or with a counterweight and pulley."""
    thing = rng.choice(["crate", "sledge", "toolbox", "block", "suitcase"])
    g, constant = gravity(rng)
    mass, friction = reading(rng, 3, 60), reading(rng, 0.1, 0.45, 2)
    angle = rng.randint(10, 42) if level else 0
    slope, drag = mass * g * sin(radians(angle)), friction * mass * g * cos(radians(angle))
    facts = {"g": g, "mass": mass, "friction": friction, "angle": angle}
    surface = f"a ramp inclined at {angle}° to the horizontal" if angle else "a level floor"
    rough = f"The coefficient of kinetic friction is {friction}. {constant}"
    working = f"Friction is {drag:.6g} N, and gravity pulls {slope:.6g} N along the surface."
    if level is not Level.hard:
        pull = facts["pull"] = reading(rng, 1.3 * (slope + drag), 3 * (slope + drag))
        text = (
            f"A {thing} of mass {mass} kg is [pulled|dragged] {'up' if angle else 'across'} "
            f"{surface} by a force of {pull} N parallel to the surface. {rough} "
            "[What is its acceleration?|Find its acceleration.]"
        )
        working += f" The net force is {pull - slope - drag:.6g} N."
        return Question(facts, text, working, (pull - slope - drag) / mass, "m/s²")
    hanging, wheel = reading(rng, 0.05 * mass, 1.1 * mass), reading(rng, 1, 9, 2)
    drive = hanging * g - slope
    if abs(drive) < 1.4 * drag:
        return None
    rising = (drive - drag if drive > 0 else drive + drag) / (mass + hanging + wheel / 2)
    return Question(
        facts | {"hanging": hanging, "pulley": wheel},
        f"A {thing} of mass {mass} kg lies on {surface}. A light cord runs from it, parallel to "
        f"the ramp, over a pulley at the top to a hanging mass of {hanging} kg. The pulley is a "
        f"uniform solid disc of mass {wheel} kg on a frictionless axle, and the cord does not "
        f"slip. Released from rest, the {thing} starts to slide. {rough} What is the "
        "tension in the vertical part of the cord?",
        f"{working} The pulley adds half its mass, so the acceleration up the ramp is "
        f"{rising:.6g} m/s², and the tension is {hanging} × (g - a).",
        hanging * (g - rising),
        "N",
    )


@science_bucket("Kinetic, gravitational and elastic energy and the work of friction are balanced.")
def work_and_energy(rng: Random, level: Level) -> Question | None:
    """Track kinetic energy down a drop, across a rough stretch and into a spring."""
    thing = rng.choice(["cart", "sled", "parcel", "luggage tray", "test block"])
    g, constant = gravity(rng)
    mass, speed, drop = reading(rng, 2, 40), reading(rng, 1, 9, 2), reading(rng, 1, 12)
    facts = {"g": g, "mass": mass, "speed": speed, "drop": drop}
    energy = mass * speed**2 / 2 + mass * g * drop
    text = (
        f"A {thing} of mass {mass} kg, [moving|sliding] at {speed} m/s, goes down a frictionless "
        f"track that drops {drop} m. {constant} "
    )
    working = f"At the bottom its kinetic energy is mv²/2 + mgh = {energy:.6g} J."
    if level is Level.easy:
        text += "What is its kinetic energy at the bottom?"
        return Question(facts, text, working, energy, "J")
    length, friction = reading(rng, 2, 20), reading(rng, 0.1, 0.5, 2)
    facts |= {"length": length, "friction": friction}
    drag = friction * mass * g
    energy -= drag * length
    if energy < 0.3 * drag * length:
        return None
    text += (
        f"It then slides {length} m along a level floor with a friction coefficient of {friction}"
    )
    working += f" Friction of {drag:.6g} N leaves {energy:.6g} J."
    if level is Level.medium:
        text += ". How fast is it moving after that distance?"
        return Question(facts, text, working, sqrt(2 * energy / mass), "m/s")
    stiffness = facts["stiffness"] = reading(rng, 2, 30, 2)
    k = 1000 * stiffness
    text += f" and meets a light horizontal spring of stiffness {stiffness} kN/m. The floor under "
    text += "the spring is just as rough. What is the spring's greatest compression?"
    working += " That equals kx²/2 plus the work of friction over x; take the positive root."
    return Question(facts, text, working, 100 * (sqrt(drag**2 + 2 * k * energy) - drag) / k, "cm")


@science_bucket("Momentum is conserved as a vector, with energy only where the impact allows.")
def collisions(rng: Random, level: Level) -> Question | None:
    """Find a speed or an energy loss in sticking, bouncing and oblique collisions."""
    things = rng.choice(["sledges", "blocks of ice", "crates", "polished stones"])
    masses = [reading(rng, 4, 20) for _ in range(level.pick(2, 2, 3))]
    (m1, m2), u1, u2 = masses[:2], reading(rng, 2, 9, 2), reading(rng, 0.5, 6, 2)
    facts: dict[str, object] = {"masses": masses, "speeds": (u1, u2)}
    text = f"Two {things}, A and B, slide on a level, frictionless surface. A has a mass of "
    text += f"{m1} kg and a speed of {u1} m/s, and B has a mass of {m2} kg and a speed of "
    text += f"{u2} m/s. "
    if level is Level.hard:
        angle, m3 = rng.randint(25, 140), masses[2]
        momentum = hypot(m1 * u1 + m2 * u2 * cos(radians(angle)), m2 * u2 * sin(radians(angle)))
        bounce, joined = reading(rng, 0.3, 0.9, 2), momentum / (m1 + m2)
        before = (m1 * u1**2 + m2 * u2**2) / 2
        second_loss = (m1 + m2) * m3 / (m1 + m2 + m3) * joined**2 * (1 - bounce**2) / 2
        left = momentum * joined / 2 - second_loss
        text += (
            f"The angle between their velocities is {angle}°. They collide and stick together. "
            f"The pair then runs head-on into a third, C, which has a mass of {m3} kg and is at "
            f"rest. The coefficient of restitution in this second impact is {bounce}. Ignore "
            "rotation. What percentage of the original kinetic energy is lost in the two impacts "
            "together?"
        )
        working = f"The pair moves off at {joined:.6g} m/s. Of {before:.6g} J, {left:.6g} J is "
        working += f"left once the second impact has taken {second_loss:.6g} J."
        facts |= {"angle": angle, "restitution": bounce}
        return Question(facts, text, working, 100 * (1 - left / before), "%")
    bounce = facts["restitution"] = reading(rng, 0.3, 0.95, 2) if level else 0
    momentum = m1 * u1 - m2 * u2
    after = (momentum + m1 * bounce * (u1 + u2)) / (m1 + m2)
    if abs(after) < 0.2:
        return None
    impact = f"with a coefficient of restitution of {bounce}" if bounce else "and stick together"
    text += f"Moving in opposite directions, they [collide|meet] head-on {impact}. "
    text += "What is B's speed just afterwards?"
    working = f"Along A's direction the momentum is {momentum:.6g} kg·m/s, and they part at "
    working += f"{bounce * (u1 + u2):.6g} m/s, so B's velocity is {after:.6g} m/s."
    return Question(facts, text, working, abs(after), "m/s")


@science_bucket("Distances are measured from the planet's centre, in metres.")
def orbits(rng: Random, level: Level) -> Question:
    """Find a satellite's speed, its period, or the cost of moving it to a higher orbit."""
    craft = rng.choice(["satellite", "probe", "space telescope", "relay station"])
    radius, height = rng.randrange(3000, 9000, 10), rng.randrange(200, 2500, 10)
    mass = reading(rng, 15 * (radius / 1e4) ** 3, 25 * (radius / 1e4) ** 3)
    pull, low = 6.674e-11 * mass * 1e24, 1000.0 * (radius + height)
    speed = sqrt(pull / low)
    facts = {"G": 6.674, "mass": mass, "radius": radius, "height": height}
    text = (
        f"A spherical planet has a mass of {mass} × 10^24 kg and a radius of {radius} km. A "
        f"{craft} [is in a circular orbit|moves in a circle] {height} km above its surface. "
        "[Take|Use] G = 6.674 × 10^-11 N·m²/kg². "
    )
    working = f"With r = {low:.6g} m, the orbital speed is √(GM/r) = {speed:.6g} m/s."
    if level is Level.easy:
        return Question(facts, f"{text}What is its orbital speed?", working, speed / 1000, "km/s")
    if level is Level.medium:
        text += "How long does one orbit take?"
        working += " The period is 2πr/v."
        return Question(facts | {"ask": "period"}, text, working, 2 * pi * low / speed / 60, "min")
    target = rng.randrange(8000, 40000, 100)
    high = 1000.0 * (radius + target)
    first = speed * (sqrt(2 * high / (low + high)) - 1)
    second = sqrt(pull / high) * (1 - sqrt(2 * low / (low + high)))
    text += f"Two brief burns take it by a Hohmann transfer to a circular orbit {target} km above "
    text += "the surface. What is the sum of the two changes in speed?"
    working += f" By the vis-viva equation, the burns add {first:.6g} m/s and {second:.6g} m/s."
    return Question(facts | {"target": target}, text, working, first + second, "m/s")
