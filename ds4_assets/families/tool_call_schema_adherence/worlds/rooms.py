"""An office's meeting rooms. The tools refuse a clash in a room, and enforce no other rule."""

from ds4_assets.episode import ToolError, World, param, tool
from ds4_assets.episode.tool import Result
from ds4_assets.families.tool_call_schema_adherence.contract import Record
from ds4_assets.families.tool_call_schema_adherence.worlds.desk import DATE
from ds4_assets.families.tool_call_schema_adherence.worlds.records import collection, fetch, service

EQUIPMENT = ["projector", "video", "whiteboard"]

ROOM = param("string", "The room's name")
BOOKING = param("string", "Booking id")
PERSON = param("string", "Person id, such as P123", pattern="^P[0-9]{3}$")
TIME = param(
    "string", "24-hour HH:MM, on the hour or half hour", pattern="^([01][0-9]|2[0-3]):[03]0$"
)


def booking_id(booking: Record) -> str:
    """Made of place and time, so that every route to a booking gives it the same id."""
    return f"{booking['room']}/{booking['date']}/{booking['start']}"


def overlap(one: Record, other: Record) -> bool:
    same_day = one["date"] == other["date"]
    return bool(same_day and one["start"] < other["end"] and other["start"] < one["end"])


@tool("Find staff by any part of their name.", name=param("string", "Text to find", minLength=1))
def find_people(world: World, name: str) -> Result:
    staff = collection(world, "people").items()
    return {"people": {key: p for key, p in staff if name.casefold() in p["name"].casefold()}}


@tool("List the rooms with their seats and equipment.")
def list_rooms(world: World) -> Result:
    return {"rooms": collection(world, "rooms")}


@tool("List a room's bookings on one day, by booking id.", room=ROOM, date=DATE)
def room_schedule(world: World, room: str, date: str) -> Result:
    fetch(world, "rooms", room.title())
    return {"bookings": {k: b for k, b in _on(world, date) if b["room"] == room.title()}}


@tool("List the bookings that a person organises or attends on one day.", person=PERSON, date=DATE)
def person_schedule(world: World, person: str, date: str) -> Result:
    fetch(world, "people", person)
    day = _on(world, date)
    return {"bookings": {k: b for k, b in day if person in (b["organiser"], *b["attendees"])}}


@tool(
    "Book a room.",
    room=ROOM,
    date=DATE,
    start=TIME,
    end=TIME,
    organiser=PERSON,
    attendees=param("array", "Everyone but the organiser", items=PERSON, uniqueItems=True),
    equipment=param(
        "array",
        "Exactly what the user asked for; empty if nothing",
        items={"type": "string", "enum": EQUIPMENT},
        uniqueItems=True,
    ),
    catering=param("boolean", "True only if the user asked for it"),
)
def book_room(
    world: World,
    room: str,
    date: str,
    start: str,
    end: str,
    organiser: str,
    attendees: list[str],
    equipment: list[str],
    catering: bool = False,
) -> Result:
    for person in (organiser, *attendees):
        fetch(world, "people", person)
    place = {"room": room, "date": date, "start": start, "end": end}
    who = {"organiser": organiser, "attendees": sorted(set(attendees) - {organiser})}
    return _place(world, place | who | {"equipment": sorted(equipment), "catering": catering})


@tool("Move a booking to another room, at the same time.", booking=BOOKING, room=ROOM)
def move_booking(world: World, booking: str, room: str) -> Result:
    result = _place(world, fetch(world, "bookings", booking) | {"room": room})
    del world.state["bookings"][booking]
    return result


@tool("Cancel a booking.", booking=BOOKING)
def cancel_booking(world: World, booking: str) -> Result:
    fetch(world, "bookings", booking)
    del world.state["bookings"][booking]
    return {"cancelled": booking}


def _on(world: World, date: str) -> list[tuple[str, Record]]:
    return sorted((k, b) for k, b in collection(world, "bookings").items() if b["date"] == date)


def _place(world: World, booking: Record) -> Result:
    booking = booking | {"room": booking["room"].title()}
    fetch(world, "rooms", booking["room"])
    if booking["end"] <= booking["start"]:
        raise ToolError("invalid_time", "a booking must end after it starts")
    for key, other in _on(world, booking["date"]):
        if other["room"] == booking["room"] and overlap(booking, other):
            raise ToolError("room_taken", f"the room is taken by {key} until {other['end']}")
    world.state["bookings"][booking_id(booking)] = booking
    return {"booking": booking_id(booking)}


ROOM_TOOLS = service(
    find_people, list_rooms, room_schedule, person_schedule, book_room, move_booking, cancel_booking
)
