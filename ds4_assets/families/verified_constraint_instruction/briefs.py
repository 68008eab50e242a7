"""A request to write something, and the sentences from which a reply to it can be built."""

import re
from dataclasses import dataclass
from random import Random

from ds4_assets.families.verified_constraint_instruction import topics


@dataclass(frozen=True)
class Brief:
    subject: str
    form: str
    request: str
    terms: list[str]
    # The sentences that matter most come first.
    sentences: list[str]
    english: bool = True


@dataclass(frozen=True)
class _Genre:
    topics: str
    forms: str
    openings: str
    # Remarks that suit any topic of the genre. Each `{}` takes one of the topic's terms.
    remarks: str


_GENRES = [
    _Genre(
        topics.ADVICE,
        "a blog post|a short guide|a newsletter item|an advice column|a pep talk|a forum reply|"
        "a podcast segment|a handout|a quick how-to|a set of tips",
        "There is a knack to {}.|A few simple habits help with {}.|Anyone can get better at {}.",
        "Most people learn this by trial and error.|Start small and build from there.|"
        "It pays to think about the {} early on.|Do not let one bad day put you off.|"
        "A little planning saves a lot of worry.|Ask a friend who has done it all.|"
        "Never leave the {} to chance.|Steady effort counts for more than talent.|"
        "Soon it will all feel natural.|Note what went well and do it again next time.|"
        "No one gets it all right at first.|Good results rarely come in a rush.|"
        "Old hands still give the {} a second look.|Slow and sure is the way to go.|"
        "Preparation matters more than expensive equipment or complicated techniques.|"
        "When something goes wrong, treat it as information and adjust your approach.",
    ),
    _Genre(
        topics.EXPLANATION,
        "a short explainer|a museum panel|an encyclopedia entry|a radio segment|a study note|"
        "a magazine sidebar|a video voice-over|a classroom handout|a short talk|a blog post",
        "It is worth taking a close look at {}.|Here is a short account of {}.|"
        "Many people wonder about {}.",
        "Each step leads on to the next.|The idea is simpler than it first looks.|"
        "Much depends on the {}.|No single part tells the whole tale.|"
        "Small causes can add up to large effects.|Scholars still study the finer points.|"
        "It is easy to overlook the {}.|The details vary from case to case.|"
        "A quick sketch can make it all clear.|Most of us never stop to ask why.|"
        "The role of the {} is a good place to start.|It took a long time to work all this out.|"
        "There is a lot more to learn.|One fact sheds light on the rest.|"
        "Understanding these connections makes everyday observations far more interesting.|"
        "Once the pattern is familiar, it turns up in many surprising places.",
    ),
    _Genre(
        topics.STORY,
        "a short story|a bedtime story|a piece of flash fiction|a campfire tale|a fable|"
        "a story for the radio|a film synopsis|an anecdote",
        "This is the tale of {}.|People still tell the story of {}.|Few now recall the tale of {}.",
        "Nothing was quite the same after that.|Word of it spread far and wide.|"
        "Some still talk about the {}.|It had all begun so quietly.|"
        "No one could say just why it mattered.|The years went by as years do.|"
        "Each teller adds a little to it.|Children always ask about the {}.|"
        "It was a small thing and yet it was not.|A few doubt that it took place at all.|"
        "Life soon found its old shape again.|No one who was there forgot the {}.|"
        "Such days do not come twice.|Luck had a hand in it too.|"
        "Extraordinary things sometimes happen in thoroughly unremarkable surroundings.|"
        "Whenever the evening grows long, somebody is sure to bring it up again.",
    ),
]
_READERS = """complete beginners|curious teenagers|busy parents|a class of ten-year-olds|retirees|
college students|a skeptical friend|my coworkers|readers of a local paper|adults learning English|
a community club|people with little spare time""".replace("\n", "").split("|")
_REQUESTS = [
    "Write {form} about {subject} for {readers}.",
    "I need {form} about {subject}, aimed at {readers}.",
    "Could you draft {form} for {readers} about {subject}?",
    "Please put together {form} about {subject} with {readers} in mind.",
    "Your task is to write {form} for {readers} about {subject}.",
]


def _parse(line: str) -> tuple[str, list[str], list[str]]:
    subject, _, facts = line.partition(": ")
    return subject, re.findall(r"\*(\w+)", facts), re.split(r"(?<=\.) ", facts.replace("*", ""))


_TOPICS = [
    (genre, *_parse(line))
    for genre in _GENRES
    for line in genre.topics.replace("\n    ", " ").strip().split("\n")
]


def draw_brief(rng: Random) -> Brief:
    genre, subject, terms, facts = rng.choice(_TOPICS)
    form = rng.choice(genre.forms.split("|"))
    request = rng.choice(_REQUESTS).format(form=form, subject=subject, readers=rng.choice(_READERS))
    remarks = genre.remarks.format(*rng.sample(terms, 3)).split("|")
    rng.shuffle(remarks)
    opening = rng.choice(genre.openings.split("|")).format(subject)
    return Brief(subject, form, request, terms, [opening, *facts, *remarks])
