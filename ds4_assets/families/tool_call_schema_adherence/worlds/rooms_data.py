"""An office's written rules, and its staff, rooms and bookings."""

from datetime import timedelta
from random import Random
from typing import Any

from ds4_assets.episode import Problem, Step, ToolCall, call
from ds4_assets.families._shared.writing import clock
from ds4_assets.families.tool_call_schema_adherence.contract import (
    Calls,
    Closing,
    Record,
    ToolContract,
)
from ds4_assets.families.tool_call_schema_adherence.posing import names, pose, with_outage
from ds4_assets.families.tool_call_schema_adherence.themes import later, people, some_day
from ds4_assets.families.tool_call_schema_adherence.worlds.rooms import (
    EQUIPMENT,
    ROOM_TOOLS,
    booking_id,
    overlap,
)

ROOMS = "Alder Birch Cedar Hazel Juniper Larch Maple Olive Rowan Spruce Walnut Willow".split()
TEAMS = ["finance", "design", "legal", "research", "marketing", "logistics"]
# Times are counted in half hours from midnight.
OPENS, CLOSES = 18, 34

RULES = """\
You manage an office's meeting rooms. Do the parts of a request that its rules allow, decline the \
rest, and offer nothing in their place. Whoever asks for a new booking is its organiser.
R1. Only its organiser or a member of the facilities team may cancel or move a booking.
R2. No booking may last longer than {hours} hours.
R3. A booking with catering can be cancelled only {notice} or more days before its date.
R4. A new or moved booking goes in the free room with the fewest seats that has the equipment \
needed and seats everyone, the organiser included.
R5. Meetings lie between 09:00 and 17:00, and nobody may be in two at once. One may start as \
another ends."""


def slot_time(half_hours: int) -> str:
    return clock(30 * half_hours)


class Office:
    """A job adds bookings, records how they must end, and then poses its request."""

    def __init__(self, rng: Random, rooms: int) -> None:
        self._rng = rng
        self.hours, self.notice = rng.choice([(2, 2), (3, 3), (4, 2), (3, 5)])
        self.today = some_day(rng)
        self.today += timedelta(self.workdays(0, 1)[0])
        self.day = later(self.today, rng.choice(self.workdays(1, 15)))
        self.people: dict[str, Record] = {}
        self._unhired = list(zip(rng.sample(range(100, 1000), 30), people(rng, 30), strict=True))
        self.user = self.hire()
        self.rooms: dict[str, Record] = {
            name: {"seats": seats, "equipment": sorted(rng.sample(EQUIPMENT, rng.randint(1, 3)))}
            for name, seats in zip(
                rng.sample(ROOMS, rooms), rng.sample(range(2, 13), rooms), strict=True
            )
        }
        # No job books this room in advance, so that every meeting fits somewhere.
        self.hall = max(self.rooms, key=lambda name: self.rooms[name]["seats"])
        self.rooms[self.hall] = {"seats": rng.randint(14, 30), "equipment": EQUIPMENT}
        self.small_rooms = [name for name in self.rooms if name != self.hall]
        self.bookings: dict[str, Record] = {}
        self.changed: dict[str, Record | None] = {}

    def workdays(self, first: int, count: int) -> list[int]:
        """The next `count` days from Monday to Friday, as days after today, from `first` on."""
        offsets = range(first, first + 2 * count + 2)
        return [n for n in offsets if (self.today.weekday() + n) % 7 < 5][:count]

    def hire(self, **fields: str) -> str:
        number, name = self._unhired.pop()
        self.people[f"P{number}"] = {"name": name, "team": self._rng.choice(TEAMS)} | fields
        return f"P{number}"

    def name(self, person: str) -> str:
        return str(self.people[person]["name"])

    def meeting(self, start: int, length: int, organiser: str, **fields: Any) -> Record:
        when = {"date": self.day, "start": slot_time(start), "end": slot_time(start + length)}
        needs = {"attendees": [], "equipment": [], "catering": False}
        return {"room": "", **when, "organiser": organiser, **needs, **fields}

    def add(self, booking: Record) -> str:
        self.bookings[booking_id(booking)] = booking
        return booking_id(booking)

    def fill(self, room: str, organiser: str, count: int) -> None:
        """Give one person `count` meetings in a room, spread over the day."""
        for start in sorted(self._rng.sample(range(OPENS, CLOSES - 2, 3), count)):
            self.add(self.meeting(start, self._rng.randint(1, 3), organiser, room=room))

    def suitable(self, meeting: Record) -> list[str]:
        """The rooms that are large enough and equipped for `meeting`, smallest first."""
        return [
            name
            for name, room in sorted(self.rooms.items(), key=lambda pair: pair[1]["seats"])
            if room["seats"] > len(meeting["attendees"])
            and all(item in room["equipment"] for item in meeting["equipment"])
        ]

    def place(self, meeting: Record) -> Record:
        """Expect `meeting` in the room that the rules choose, which is not the one it is in."""
        taken = [other["room"] for other in self.bookings.values() if overlap(meeting, other)]
        placed = meeting | {"room": next(r for r in self.suitable(meeting) if r not in taken)}
        self.changed[booking_id(placed)] = placed
        return placed

    def find(self, staff: list[str]) -> list[ToolCall]:
        return [call("find_people", name=self.name(person)) for person in staff]

    def schedules(self, rooms: list[str]) -> list[ToolCall]:
        return [call("room_schedule", room=room, date=self.day) for room in rooms]

    def diaries(self, staff: list[str]) -> list[ToolCall]:
        return [call("person_schedule", person=person, date=self.day) for person in staff]

    def pose(
        self,
        request: str,
        closings: list[Closing],
        steps: list[Step],
        reply: str = "",
        calls: Calls = "needed",
    ) -> Problem:
        """`reply` is what the user says when asked a question."""
        rng, who = self._rng, f"{self.name(self.user)} ({self.user})"
        staff = dict(sorted(self.people.items()))
        contract = ToolContract(
            tools=names(ROOM_TOOLS),
            state={"people": staff, "rooms": self.rooms, "bookings": self.bookings},
            user_turns=[reply] if reply else [],
            final_state={"bookings": self.changed},
            closings=closings,
            calls=calls,
        )
        opener = rng.choice(
            [
                f"Today is {self.today}. {who} writes:\n\n",
                f"Sent today, {self.today}, by {who}.\n\n",
                f"Hi, it's {who}, and today is {self.today}. ",
            ]
        )
        rules = RULES.format(hours=self.hours, notice=self.notice)
        return pose(rng, opener + request, contract, with_outage(rng, contract, steps), rules=rules)
