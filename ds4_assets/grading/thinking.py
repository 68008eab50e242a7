"""Telling a reply from the reasoning that some servers leave inside it."""

OPEN, CLOSE = "<think>", "</think>"


def split_thinking(content: str) -> tuple[str, str]:
    """Return `(reasoning, reply)`.

    The opening tag may be missing, because some chat templates put it in the prompt.
    A block that never closes is all reasoning.
    """
    if "think>" not in content:
        return "", content
    before, _, rest = content.rpartition(CLOSE)
    reply, _, unclosed = rest.partition(OPEN)
    reasoning = f"{before}\n{unclosed}".replace(OPEN, "").replace(CLOSE, "\n")
    return reasoning.strip(), reply.strip()
