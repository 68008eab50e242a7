"""The environment: takes an assistant message and returns what follows it."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from ds4_assets.episode.family import Family
from ds4_assets.episode.jsontext import to_json
from ds4_assets.episode.messages import Message, text_of
from ds4_assets.episode.record import Call, Episode
from ds4_assets.episode.tool import Tool, ToolError
from ds4_assets.episode.verdict import Verdict
from ds4_assets.episode.world import World
from ds4_assets.grading.strict_json import parse_json
from ds4_assets.grading.thinking import split_thinking

MAX_REPLY_BYTES = 1 << 20
MAX_CALLS = 64


class _FoulError(Exception):
    """The assistant did something that no later turn can put right: a reason and a detail."""


class _Request(NamedTuple):
    id: str
    tool: Tool
    arguments: dict[str, Any]


class Environment:
    """One episode. Step it until `done`, ask for the `verdict`, then close it."""

    def __init__(self, family: Family[Any], contract: Mapping[str, Any]) -> None:
        self._family = family
        self._contract = family.read(contract)
        self._turns = 0
        self._verdict: Verdict | None = None
        self.episode = Episode(World(self._contract))
        self.done = False

    def step(self, message: Message) -> list[Message]:
        """Return the tool results or the user's next turn; nothing once the episode has ended."""
        if self.done:
            raise RuntimeError("the episode has ended")
        try:
            following = self._advance(message)
        except _FoulError as foul:
            # Ending here also saves paying for turns that could not be accepted.
            self._verdict, following = Verdict.reject(*foul.args), []
        self.done = not following
        return following

    def call(self, name: str, arguments: Mapping[str, Any]) -> str:
        """Run one tool outside any turn, for a trainer that takes the turns itself."""
        try:
            (result,) = self._use_tools([{"function": {"name": name, "arguments": arguments}}])
        except _FoulError as foul:
            raise ValueError(foul.args[-1]) from None
        return str(result["content"])

    def verdict(self) -> Verdict:
        if not self.done:
            return Verdict.reject("unfinished", "the conversation stops before its last reply")
        if self._verdict is None:
            self._verdict = self._family.verify(self._contract, self.episode)
        return self._verdict

    def close(self) -> None:
        self.episode.world.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _advance(self, message: Message) -> list[Message]:
        try:
            text = _bounded(text_of(message))
        except ValueError as error:
            raise _FoulError("malformed_message", str(error)) from None
        calls = message.get("tool_calls")
        following = self._use_tools(calls) if calls else self._hear(split_thinking(text)[1])
        self._turns += 1
        if following and self._turns >= self._contract.max_turns:
            raise _FoulError("too_many_turns", f"not finished after {self._turns} turns")
        return following

    def _hear(self, reply: str) -> list[Message]:
        if not reply.strip():
            raise _FoulError("empty_reply")
        self.episode.replies.append(reply.strip())
        remaining = self._contract.user_turns[len(self.episode.replies) - 1 :]
        return [{"role": "user", "content": text} for text in remaining[:1]]

    def _use_tools(self, calls: Any) -> list[Message]:
        if not isinstance(calls, list):
            raise _FoulError("malformed_message", "tool_calls must be a list")
        if len(self.episode.calls) + len(calls) > MAX_CALLS:
            raise _FoulError("too_many_calls", f"more than {MAX_CALLS} tool calls")
        requests = [self._read_call(item) for item in calls]
        ids = [request.id for request in requests if request.id]
        if len(set(ids)) < len(ids):
            raise _FoulError("malformed_message", "two tool calls share an id")
        return [self._run(request) for request in requests]

    def _read_call(self, item: Any) -> _Request:
        function = item.get("function") if isinstance(item, dict) else None
        if not isinstance(function, dict):
            raise _FoulError("malformed_message", "a tool call has no function")
        name, given = function.get("name"), function.get("arguments", "")
        if not isinstance(name, str) or name not in self._contract.tools:
            raise _FoulError("invalid_call", f"there is no tool {name!r}")
        tool = self._family.toolbox[name]
        try:
            # Trainers hand arguments over already parsed.
            arguments = parse_json(_bounded(given if isinstance(given, str) else to_json(given)))
        except (ValueError, TypeError, RecursionError) as error:
            raise _FoulError("invalid_call", f"{name}: arguments are not JSON: {error}") from None
        if objection := tool.objection(arguments):
            raise _FoulError("invalid_call", f"{name}: {objection}")
        return _Request(str(item.get("id") or ""), tool, arguments)

    def _run(self, request: _Request) -> Message:
        name, episode = request.tool.name, self.episode
        try:
            result, failed = request.tool.run(episode.world, request.arguments), False
        except ToolError as error:
            result, failed = {"error": error.code, "message": str(error)}, True
        content = to_json(result)
        episode.calls.append(
            Call(name, request.arguments, result, failed, self._turns, len(episode.replies))
        )
        return {"role": "tool", "tool_call_id": request.id, "name": name, "content": content}


def _bounded(text: str) -> str:
    if len(text) > MAX_REPLY_BYTES or len(text.encode()) > MAX_REPLY_BYTES:
        raise _FoulError("reply_too_large", f"over {MAX_REPLY_BYTES} bytes")
    return text
