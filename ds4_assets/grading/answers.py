"""Finding the answer that a reply commits to."""

import re

_BOX = re.compile(r"\\boxed\s{0,3}\{")
_BRACE = re.compile(r"[{}]")
_ANSWER_LINE = re.compile(r"[\s*_#>]{0,12}(?:final )?answer[*_ ]{0,4}[:：](.*)", re.IGNORECASE)


def answer_line(reply: str) -> str | None:
    """The text after `Answer:` on the reply's last line, without emphasis or a full stop."""
    found = _ANSWER_LINE.match(reply.rstrip().rpartition("\n")[2])
    return found[1].strip("*_` \t").removesuffix(".").strip("*_` \t") if found else None


def final_answers(reply: str) -> list[str]:
    """Every answer that the reply closes on. A caller must find them all right.

    These are the boxes on the line of the last box, and a closing `Answer:` line. An
    unfinished last box gives no answer: falling back would reward a reply that was cut off.
    """
    closing = answer_line(reply)
    answers = [closing] if closing and "\\boxed" not in closing else []
    last = reply.rfind("\\boxed")
    position = reply.rfind("\n", 0, last) + 1 if last >= 0 else len(reply)
    while box := _BOX.search(reply, position):
        end = _closing_brace(reply, box.end())
        if end is None:
            return []
        answers.append(reply[box.end() : end])
        position = end
    return answers


def _closing_brace(text: str, start: int) -> int | None:
    depth = 1
    for brace in _BRACE.finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return brace.start()
    return None
