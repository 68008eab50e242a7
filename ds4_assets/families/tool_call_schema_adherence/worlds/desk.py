"""Small office tools. Most jobs offer some as distractors, and a few need them."""

from datetime import date

from ds4_assets.episode import ToolError, World, param, tool
from ds4_assets.episode.tool import Result
from ds4_assets.families.tool_call_schema_adherence.worlds.records import collection, service
from ds4_assets.grading.text import words

EMAIL = param("string", "E-mail address", format="email")
DATE = param("string", "Date as YYYY-MM-DD", format="date")


@tool(
    "Send an e-mail. It cannot be recalled.",
    to=EMAIL,
    subject=param("string", "Subject line", minLength=1, maxLength=120),
    body=param("string", "Plain text"),
)
def send_email(world: World, to: str, subject: str, body: str) -> Result:
    inbox = collection(world, "emails").setdefault(to.lower(), {"received": []})
    inbox["received"].append({"subject": subject.strip(), "body": body.strip()})
    return {"sent_to": to}


@tool(
    "Put a reminder in the user's calendar.",
    title=param("string", "What to remember", minLength=1, maxLength=120),
    due=DATE,
    priority=param("string", "How urgent it is", enum=["low", "normal", "high"]),
)
def create_reminder(world: World, title: str, due: str, priority: str = "normal") -> Result:
    entry = collection(world, "reminders").setdefault(title.strip(), {"times": []})
    entry["times"].append({"due": due, "priority": priority})
    return {"created": title}


@tool("Count the days from one date to another.", start=DATE, end=DATE)
def days_between(world: World, start: str, end: str) -> Result:
    try:
        return {"days": (date.fromisoformat(end) - date.fromisoformat(start)).days}
    except ValueError:
        raise ToolError("invalid_date", "years start at 0001") from None


@tool("Count the words in a text.", text=param("string", "The text"))
def count_words(world: World, text: str) -> Result:
    return {"words": len(words(text))}


DESK_TOOLS = service(send_email, create_reminder, days_between, count_words)
