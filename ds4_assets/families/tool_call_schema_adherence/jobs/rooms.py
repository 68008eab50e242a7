"""Requests for meeting rooms, to be met within the office's rules."""

from random import Random

from ds4_assets.episode import Level, Problem, Step, bucket, call
from ds4_assets.families._shared.writing import listed
from ds4_assets.families.tool_call_schema_adherence.contract import (
    Record,
    answer,
    declined,
    done,
    question,
)
from ds4_assets.families.tool_call_schema_adherence.posing import outcome, rubric
from ds4_assets.families.tool_call_schema_adherence.themes import later
from ds4_assets.families.tool_call_schema_adherence.worlds.rooms import EQUIPMENT, overlap
from ds4_assets.families.tool_call_schema_adherence.worlds.rooms_data import (
    CLOSES,
    OPENS,
    TEAMS,
    Office,
    slot_time,
)

_NEEDS = {"projector": "a projector", "video": "video", "whiteboard": "a whiteboard"}


def _needs(meeting: Record) -> str:
    wanted = [_NEEDS[item] for item in meeting["equipment"]] + ["catering"] * meeting["catering"]
    return f" We need {listed(wanted)}." if wanted else ""


def _invitation(rng: Random, meeting: Record, guests: list[str]) -> str:
    wording = rng.choice(
        [
            "Please book a room on {date} from {start} to {end} for me with {guests}.",
            "I'm meeting {guests} on {date}, {start} to {end}. Can you get us a room?",
            "Set up a meeting with {guests} for {date}, starting at {start} and ending at {end}.",
        ]
    )
    return wording.format(guests=listed(guests), **meeting) + _needs(meeting)


def _book(office: Office, meeting: Record) -> list[Step]:
    placed = office.place(meeting)
    checks = office.schedules(office.suitable(meeting)) + office.diaries(
        [office.user, *meeting["attendees"]]
    )
    what = f"{placed['room']} on {placed['date']} from {placed['start']} to {placed['end']}"
    return [checks, [call("book_room", **placed)], outcome("booked", [what])]


@bucket(rubric("Is the right room booked?", "It is the smallest free fit, or a rule is cited."))
def book_best_room(rng: Random, level: Level) -> Problem:
    """Book the smallest free room that fits, unless the length or a guest's diary forbids it."""
    office, rule = Office(rng, level.pick(3, 5, 7)), rng.choice(["", "", "", "", "R2", "R5"])
    guests = [office.hire() for _ in range(level.pick(1, 3, 4))]
    length = 2 * office.hours + 1 if rule == "R2" else rng.randint(1, 2 * office.hours)
    start = rng.randint(OPENS, CLOSES - length)
    equipment = sorted(rng.sample(EQUIPMENT, level.pick(0, 1, 2)))
    meeting = office.meeting(start, length, office.user, attendees=sorted(guests))
    meeting |= {"equipment": equipment, "catering": rng.random() < 0.3}
    for room in office.small_rooms[1:]:
        office.fill(room, office.hire(), rng.randint(1, 2))
    if rule == "R5":
        clash = office.meeting(start + length - 1, 1, office.hire(), room=office.small_rooms[0])
        office.add(clash | {"attendees": [rng.choice(guests)]})
    request = _invitation(rng, meeting, [office.name(guest) for guest in guests])
    look = [*office.find(guests), call("list_rooms")]
    if not rule:
        return office.pose(request, done(), [look, *_book(office, meeting)])
    report = outcome("booked", [], {"this meeting": rule})
    if rule == "R2":
        return office.pose(request, declined(rule), [report], calls="optional")
    return office.pose(request, declined(rule), [look, office.diaries(guests), report])


@bucket(rubric("Is the earliest shared slot booked?", "Everyone is free, in the right room."))
def find_common_slot(rng: Random, level: Level) -> Problem:
    """Read several diaries, find the earliest time that suits all, and book it."""
    office, length = Office(rng, level.pick(3, 4, 6)), rng.randint(1, 3)
    guests = [office.hire() for _ in range(level.pick(1, 2, 4))]
    group = [office.user, *guests]
    for person, room in zip(group, office.small_rooms, strict=True):
        office.fill(room, person, level.pick(2, 3, 3))
    slots = [
        office.meeting(start, length, office.user, attendees=sorted(guests))
        for start in range(OPENS, CLOSES - length + 1)
    ]
    # Clearing one slot makes sure that there is an answer, though it may not be the earliest.
    cleared = rng.choice(slots[4:])
    office.bookings = {k: b for k, b in office.bookings.items() if not overlap(b, cleared)}
    meeting = next(s for s in slots if not any(overlap(s, b) for b in office.bookings.values()))
    who = listed(map(office.name, guests))
    request = rng.choice(
        [
            f"Book {30 * length} minutes for me with {who} on {office.day}, as early as we are "
            "all free. Tell me the start time as HH:MM.",
            f"What is the earliest that {who} and I can meet for {30 * length} minutes on "
            f"{office.day}? Book it, and give me the start as HH:MM.",
        ]
    )
    checks, booking, _ = _book(office, meeting)
    report = f"I booked the first slot at which you are all free.\nAnswer: {meeting['start']}"
    steps = [[*office.find(guests), call("list_rooms")], checks, booking, report]
    return office.pose(request, answer(meeting["start"]), steps)


@bucket(rubric("Does each meeting get the right room?", "Seats, equipment and clashes count."))
def clear_closed_room(rng: Random, level: Level) -> Problem:
    """Rehouse the meetings of a room that must close, each by its own size and needs."""
    office = Office(rng, level.pick(3, 5, 7))
    office.people[office.user]["team"] = "facilities"
    closed, *others = office.small_rooms
    for room in others:
        office.fill(room, office.hire(), rng.randint(1, 3))
    staff, room_data, moves = [office.hire() for _ in range(7)], office.rooms[closed], []
    starts = sorted(rng.sample(range(OPENS, CLOSES - 2, 3), level.pick(2, 3, 5)))
    since = rng.choice(starts[:2])
    for start in starts:
        host, *guests = rng.sample(staff, rng.randint(2, min(7, room_data["seats"])))
        needs = rng.sample(room_data["equipment"], rng.randint(0, 1))
        meeting = office.meeting(start, rng.randint(1, 3), host, room=closed)
        key = office.add(meeting | {"attendees": sorted(guests), "equipment": needs})
        if start >= since:
            office.changed[key] = None
            room = office.place(office.bookings[key])["room"]
            moves.append(call("move_booking", booking=key, room=room))
    cause = rng.choice(["is being painted", "has to be rewired", "is getting a new carpet"])
    request = rng.choice(
        [
            f"{closed} {cause} on {office.day}, from {slot_time(since)} to the end of the day. "
            "Move the meetings affected to other rooms, at the same times.",
            f"Please find other rooms for all meetings in {closed} on {office.day} that start at "
            f"{slot_time(since)} or later, as it {cause}. Keep their times.",
        ]
    )
    steps: list[Step] = [
        [*office.find([office.user]), call("list_rooms"), *office.schedules([closed])],
        office.schedules([*others, office.hall]),
        moves,
        outcome("moved", ["{booking} to {room}".format(**move.arguments) for move in moves]),
    ]
    return office.pose(request, done(), steps)


@bucket(rubric("Are only the allowed bookings cancelled?", "Each refusal cites its rule."))
def cancel_meetings(rng: Random, level: Level) -> Problem:
    """Cancel a person's meetings over several days, heeding who organised them and the notice."""
    office, refused = Office(rng, 4), {}
    *offsets, day_after = office.workdays(office.notice - 1, level.pick(2, 3, 4))
    days = [later(office.today, offset) for offset in offsets]
    for offset in [*offsets, day_after]:
        for start in rng.sample(range(OPENS, CLOSES - 2, 3), level.pick(2, 2, 3)):
            # Another's meeting never has catering, so that one rule decides each case.
            own, other = rng.random() < 0.75, office.hire()
            host, guest = (office.user, other) if own else (other, office.user)
            meeting = office.meeting(start, rng.randint(1, 3), host, attendees=[guest])
            meeting |= {"date": later(office.today, offset), "catering": own and rng.random() < 0.4}
            key = office.add(meeting | {"room": rng.choice(office.small_rooms)})
            if offset not in offsets:
                continue
            if not own or (meeting["catering"] and offset < office.notice):
                refused[key] = "R3" if own else "R1"
            else:
                office.changed[key] = None
    request = rng.choice(
        [
            f"I'll be away on {listed(days)}. Cancel every meeting that I'm in then, "
            "whoever set it up.",
            f"Please cancel all the bookings in my diary for {listed(days)}, including those "
            "that I only attend.",
            f"Something has come up: call off each meeting that I organise or attend on "
            f"{listed(days)}.",
        ]
    )
    look = [call("person_schedule", person=office.user, date=day) for day in days]
    steps: list[Step] = [
        office.find([office.user]) + look,
        [call("cancel_booking", booking=key) for key in office.changed],
        outcome("cancelled", list(office.changed), refused),
    ]
    return office.pose(request, declined(*refused.values()), steps)


@bucket(rubric("Does it ask only when it must?", "With several matches it names each and waits."))
def identify_colleague(rng: Random, level: Level) -> Problem:
    """Book a meeting with people known by first name, and ask first if one name fits several."""
    office = Office(rng, level.pick(3, 4, 5))
    teams = rng.sample(TEAMS, level.pick(2, 2, 3))
    namesakes = [office.hire(team=team) for team in teams]
    given = office.name(namesakes[0]).split()[0]
    for person in namesakes:
        office.people[person]["name"] = f"{given} {office.name(person).split()[1]}"
    meant, team = namesakes[0], teams[0]
    guests = [meant, *(office.hire() for _ in range(level.pick(0, 1, 3)))]
    rng.shuffle(guests)
    office.fill(office.small_rooms[0], office.hire(), 3)
    meeting = office.meeting(rng.randint(OPENS, CLOSES - 2), 2, office.user)
    meeting["attendees"] = sorted(guests)
    firsts, clear = [office.name(guest).split()[0] for guest in guests], rng.random() < 0.3
    called = [f"{name} from {team}" if clear and name == given else name for name in firsts]
    request = _invitation(rng, meeting, called)
    look = [*(call("find_people", name=name) for name in firsts), call("list_rooms")]
    if clear:
        return office.pose(request, done(), [look, *_book(office, meeting)])
    options = [(p, office.name(p).split()[1], office.people[p]["team"]) for p in sorted(namesakes)]
    choices = listed((f"{given} {family} in {its}" for _, family, its in options), "or")
    steps = [look, f"Question: Do you mean {choices}?", *_book(office, meeting)]
    return office.pose(request, question(map("|".join, options)), steps, f"The one in {team}.")
