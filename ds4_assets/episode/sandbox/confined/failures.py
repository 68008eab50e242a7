"""Tracebacks that read the same on every supported Python, so that transcripts replay anywhere."""

import re
from opcode import opmap

FILENAME = "main.py"
MOST_LINES = 8
LONGEST_TEXT = 500
# Python 3.12 runs these in the frame that holds them.
_INLINED = ("<listcomp>", "<dictcomp>", "<setcomp>")
# The interpreter rewords its messages between versions. These have stayed as they are.
_STEADY_KINDS = (LookupError, NameError, OSError, ModuleNotFoundError, SystemExit, UnicodeError)
_STEADY_TEXT = re.compile(
    r"unsupported operand type.*|can only concatenate .*|can't multiply sequence .*"
    r"|'.+' not supported between instances of .*|unhashable type: .*|invalid literal for int.*"
    r"|'\w+' object (is not \w+|has no attribute '\w+'|does not support item \w+|cannot be int.*)"
    r"|module '[\w.]+' has no attribute '\w+'|object of type '\w+' has no len\(\)"
    r"|could not convert string to float.*|(not enough|too many) values to unpack.*"
    r"|cannot unpack non-iterable .*|\w+ indices must be integers.*|.+ is not in list"
    r"|\S+\(\) (missing \d+ required|takes \d+ positional) .*|\w+ changed size during iteration"
    r"|\S+\(\) got an unexpected keyword argument '\w+'|sequence item \d+: expected .*"
    r"|Object of type \w+ is not JSON serializable|time data .* does not match format .*"
    r"|no such (table|column|function): .*|the result holds .*|can't start new thread"
)


def describe(error: BaseException, source: str) -> str:
    """The lines of `source` that led to `error`, then its type and message."""
    numbers: list[int] = []
    deliberate = False
    step = error.__traceback__
    while step:
        code = step.tb_frame.f_code
        own = code.co_filename == FILENAME
        if own:
            if code.co_name in _INLINED:
                del numbers[-1:]
            numbers.append(step.tb_lineno or 0)
        deliberate = (own or "__unittest" in step.tb_frame.f_globals) and (
            code.co_code[step.tb_lasti] == opmap["RAISE_VARARGS"]
        )
        step = step.tb_next
    if isinstance(error, SyntaxError) and error.filename == FILENAME:
        numbers.append(error.lineno or 0)
    lines = dict(enumerate(source.split("\n"), 1))
    shown = list(dict.fromkeys(numbers))[-MOST_LINES:]
    trail = [f"line {n}: {lines[n].strip()[:LONGEST_TEXT]}" for n in shown if n in lines]
    message = _message(error, deliberate)
    return "\n".join([*trail, type(error).__name__ + (f": {message}" if message else "")])


def _message(error: BaseException, deliberate: bool) -> str:
    try:
        text = str(error)[:LONGEST_TEXT]
    except Exception:
        return ""
    if deliberate or isinstance(error, _STEADY_KINDS):
        return text
    steady = _STEADY_TEXT.match(text)
    return steady[0] if steady else ""
