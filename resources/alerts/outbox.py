"""Raising each alert once, and delivering it to each channel until that succeeds."""

import logging
import time
from collections.abc import Iterable

import msgspec
import sqlalchemy as sa

from resources.alerts.alert import Alert
from resources.alerts.channels import ChannelError, channels
from resources.ledger import tables
from resources.ledger.store import Ledger
from resources.settings import Settings

_log = logging.getLogger("proofset")
_ADD = sa.text(
    "INSERT INTO alerts (id, channel, raised_at, body, delivered) "
    "VALUES (:id, :channel, :raised_at, :body, 0) ON CONFLICT DO NOTHING"
)


def send(settings: Settings, alerts: Iterable[Alert] = ()) -> int:
    """Raise those of `alerts` that are new, deliver all that wait, and count the channels down."""
    own, c = channels(settings), tables.alerts.c
    rows = [
        {"id": alert.id, "channel": name, "raised_at": time.time()}
        | {"body": msgspec.json.encode(alert).decode()}
        for alert in alerts
        for name in own
    ]
    if not rows and not settings.has_ledger:
        return 0
    with Ledger(settings) as ledger:
        if rows:
            with ledger.writing() as connection:
                connection.execute(_ADD, rows)
        # A build and the daemon may both get here at once.
        with ledger.locked("alerts"):
            with ledger.reading() as connection:
                due = tables.alerts.select().where(c.delivered == 0, c.channel.in_(own))
                waiting = connection.execute(due.order_by(c.raised_at)).all()
            down: set[str] = set()
            for row in (row for row in waiting if row.channel not in down):
                try:
                    own[row.channel](msgspec.json.decode(row.body, type=Alert))
                except (ChannelError, OSError) as error:
                    down.add(row.channel)
                    _log.warning("An alert could not go by %s, and is kept: %s", row.channel, error)
                    continue
                with ledger.writing() as connection:
                    this = tables.alerts.update().where(c.id == row.id, c.channel == row.channel)
                    connection.execute(this.values(delivered=1))
    return len(down)
