"""The ledger's format. Changing it needs a new version and a tested migration."""

import sqlalchemy as sa

FORMAT_VERSION = 1

metadata = sa.MetaData()


def _text(name: str, key: bool = False) -> sa.Column[str]:
    return sa.Column(name, sa.Text, primary_key=key, nullable=False)


def _count(name: str, key: bool = False) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=key, nullable=False, autoincrement=False)


def _real(name: str) -> sa.Column[float]:
    return sa.Column(name, sa.Double(asdecimal=False), nullable=False)


def _family_key() -> list[sa.Column[str]]:
    # A campaign is one purpose, teacher and seed namespace.
    return [_text("campaign", key=True), _text("family", key=True)]


version = sa.Table("version", metadata, _count("format"))

# Each task as it was when first put to the teacher.
tasks = sa.Table(
    "tasks",
    metadata,
    *_family_key(),
    _count("seed", key=True),
    sa.Column("body", sa.LargeBinary, nullable=False),
)

# Where each completion of a task stands. Shown to users; generation trusts only the replies.
episodes = sa.Table(
    "episodes",
    metadata,
    *_family_key(),
    _count("seed", key=True),
    _count("completion", key=True),
    _text("state"),
    _text("reason"),
    _text("worker"),
)

# The body of every HTTP 200, as it arrived. Rows are never changed or deleted.
replies = sa.Table(
    "replies",
    metadata,
    _text("id", key=True),
    _text("campaign"),
    _text("family"),
    _count("seed"),
    _count("completion"),
    _count("attempt"),
    _count("turn"),
    _text("request_hash"),
    _text("run_id"),
    _real("received_at"),
    sa.Column("body", sa.LargeBinary, nullable=False),
    sa.Index("replies_by_task", "campaign", "family", "seed"),
)

# Processes that may hold reservations, with the prices to settle those at if they die.
workers = sa.Table("workers", metadata, _text("id", key=True), _text("tariff"))

# One row for each request in flight: its worst-case cost, and a slot of the concurrency limit.
reservations = sa.Table(
    "reservations",
    metadata,
    _text("id", key=True),
    _text("worker"),
    _text("campaign"),
    _text("family"),
    _real("usd"),
    _count("tokens"),
)

spend = sa.Table(
    "spend",
    metadata,
    *_family_key(),
    _count("requests"),
    _count("input"),
    _count("cached"),
    _count("output"),
    _count("reasoning"),
    _real("usd"),
    _count("tokens"),
    _count("unknown_requests"),
    _real("unknown_usd"),
    _count("unknown_tokens"),
)

# How each family's latest run went, as JSON.
progress = sa.Table("progress", metadata, *_family_key(), _text("report"))

# Row targets as raised by scheduled growth, with the tick that last raised each.
targets = sa.Table("targets", metadata, *_family_key(), _count("row_count"), _real("tick"))

# Each alert, once for each channel.
alerts = sa.Table(
    "alerts",
    metadata,
    _text("id", key=True),
    _text("channel", key=True),
    _real("raised_at"),
    _text("body"),
    _count("delivered"),
)
