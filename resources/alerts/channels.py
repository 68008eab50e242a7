"""Where alerts go. Whatever a row says, it arrives as text."""

import os
import smtplib
import ssl
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime
from email.message import EmailMessage
from email.utils import formatdate
from functools import partial
from pathlib import Path

import msgspec

from resources.alerts.alert import Alert
from resources.releases.lines import json_lines
from resources.settings import Settings
from resources.settings.operations import AlertSettings, SmtpSettings

Channel = Callable[[Alert], None]

_TIMEOUT_S = 10
# Slack's three escapes; a gap after @ for servers that read mentions in plain text; and no
# backtick, which could close the code block that the text is set in.
_AS_TEXT = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "@\u200b", "`": "'"})


class ChannelError(Exception):
    """Its message never holds an address or a password."""


def channels(settings: Settings) -> dict[str, Channel]:
    log = partial(_log, settings.data_dir / "alerts.jsonl")
    return {"log": log, **remote_channels(settings.alerts)}


def remote_channels(alerts: AlertSettings) -> dict[str, Channel]:
    """Those that can be down."""
    found: dict[str, Channel] = {}
    if alerts.webhook_url or alerts.webhook_url_env:
        found["webhook"] = partial(_post, alerts)
    if alerts.smtp:
        found["smtp"] = partial(_mail, alerts.smtp)
    return found


def _log(path: Path, alert: Alert) -> None:
    head = {"time": datetime.now(UTC).isoformat(timespec="seconds"), "title": alert.title}
    with path.open("ab") as file:
        file.write(json_lines([head | msgspec.structs.asdict(alert)]))


def _post(settings: AlertSettings, alert: Alert) -> None:
    import httpx2

    url = settings.webhook_url or _variable(settings.webhook_url_env or "")
    block = "\n".join([alert.title, *alert.samples]).translate(_AS_TEXT)
    message = {"text": f"```\n{block}\n```\n{alert.link}", "unfurl_links": False}
    try:
        response = httpx2.post(url, json=message, timeout=_TIMEOUT_S)
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise ChannelError(type(error).__name__) from None
    if not response.is_success:
        raise ChannelError(f"HTTP {response.status_code}")


def _mail(settings: SmtpSettings, alert: Alert) -> None:
    message = EmailMessage()
    message["Subject"] = " ".join(alert.title.split())
    message["From"], message["To"] = settings.sender, ", ".join(settings.to)
    message["Date"] = formatdate()
    message["Message-ID"] = f"<{alert.id}@proofset.invalid>"
    body = "\n\n".join([alert.title, *alert.samples, alert.link])
    message.set_content(body, cte="quoted-printable")
    place, tls = (settings.host, settings.port), ssl.create_default_context()
    try:
        server = (
            smtplib.SMTP_SSL(*place, timeout=_TIMEOUT_S, context=tls)
            if settings.security == "tls"
            else smtplib.SMTP(*place, timeout=_TIMEOUT_S)
        )
        # Closed without waiting for a goodbye: a fault there must not send the mail again.
        with closing(server):
            if settings.security == "starttls":
                server.starttls(context=tls)
            if settings.username:
                server.login(settings.username, _variable(settings.password_env or ""))
            server.send_message(message)
    except OSError as error:
        raise ChannelError(str(error)) from None


def _variable(name: str) -> str:
    if not (value := os.environ.get(name, "").strip()):
        raise ChannelError(f"the environment variable {name} is not set")
    return value
