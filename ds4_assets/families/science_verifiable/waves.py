"""Light and sound."""

from random import Random

from ds4_assets.episode import Level
from ds4_assets.families._shared.word_problems import Question
from ds4_assets.families._shared.writing import listed
from ds4_assets.families.science_verifiable.posing import reading, science_bucket


@science_bucket("Each lens's image is the next one's object, with a consistent sign convention.")
def thin_lenses(rng: Random, level: Level) -> Question | None:
    """Follow an image through up to three converging and diverging lenses."""
    thing = rng.choice(["candle flame", "pin", "lamp filament", "printed arrow", "seedling"])
    lenses = [
        (rng.randint(8, 60), rng.randint(5, 30) * (rng.choice([1, 1, -1]) if index else 1))
        for index in range(level.pick(1, 2, 3))
    ]
    height, image, scale, steps = reading(rng, 4, 40, 2), 0.0, 1.0, []
    for gap, focus in lenses:
        distance = gap - image
        if abs(distance - focus) < 2 or abs(distance) < 2:
            return None
        image = distance * focus / (distance - focus)
        scale *= -image / distance
        steps.append(f"u = {distance:.6g} cm gives v = {image:.6g} cm")
    kinds = [
        f"a thin {'converging' if f > 0 else 'diverging'} lens of focal length {f} cm"
        for _, f in lenses
    ]
    text = (
        f"A {thing} {height} mm tall [stands|is placed] {lenses[0][0]} cm in front of {kinds[0]}."
    )
    for (gap, _), kind in zip(lenses[1:], kinds[1:], strict=True):
        text += f" Another {gap} cm along the same axis is {kind}."
    return Question(
        {"height": height, "lenses": lenses},
        f"{text} How tall is the {'final ' * bool(level)}image, as a positive length, whether it "
        "is real or virtual?",
        f"With 1/u + 1/v = 1/f, {listed(steps)}. The magnification is {scale:.6g}.",
        abs(scale) * height,
        "mm",
    )


@science_bucket("Source and listener speeds enter the Doppler formula with the right signs.")
def doppler_shift(rng: Random, level: Level) -> Question:
    """Find the pitch heard from a moving source, by a moving listener, or as an echo."""
    source = rng.choice(["An ambulance", "A fire engine", "A patrol car", "A tow truck"])
    pitch, sound = rng.randrange(300, 1600, 5), rng.randint(331, 349)
    speed, other = rng.randint(50, 120), rng.randint(15, 45) * rng.choice([1, -1]) if level else 0
    mine, theirs = speed / 3.6, other / 3.6
    heard = pitch * (sound - theirs) / (sound - mine)
    facts: dict[str, object] = {"pitch": pitch, "sound": sound, "speed": speed, "other": other}
    text = (
        f"{source} [drives|travels] along a straight road at {speed} km/h, sounding a steady "
        f"{pitch} Hz. The air is still, and sound travels at {sound} m/s. "
    )
    way = f"at {abs(other)} km/h in the {'same' if other > 0 else 'opposite'} direction"
    working = f"Ahead of it, the frequency received is {pitch} × ({sound} - {theirs:.6g}) / "
    working += f"({sound} - {mine:.6g}) = {heard:.7g} Hz."
    if level is Level.hard:
        echo = heard * (sound + mine) / (sound + theirs)
        text += f"The sound reflects from a bus ahead, which moves {way}. By how much does the "
        text += (
            "frequency of the echo, as the first vehicle's driver hears it, exceed the original?"
        )
        working += f" The bus sends that back as a moving source, and it is heard at {echo:.7g} Hz."
        return Question(facts | {"ask": "echo"}, text, working, echo - pitch, "Hz")
    listener = f"A cyclist ahead of it rides {way}" if level else "Someone stands in the road ahead"
    text += f"{listener}. What frequency does this person hear?"
    return Question(facts, text, working, heard, "Hz")
