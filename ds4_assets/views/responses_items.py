"""Chat messages as Responses API items, and back.

NeMo Gym accepts chat messages in `input` too, but silently drops their calls and reasoning.
"""

from collections.abc import Iterable
from typing import Any

from ds4_assets.episode import Message

Item = dict[str, Any]


def to_items(messages: Iterable[Message]) -> list[Item]:
    items: list[Item] = []
    for number, message in enumerate(messages):
        if message["role"] == "tool":
            result = {"call_id": message["tool_call_id"], "output": message["content"]}
            items.append({"type": "function_call_output"} | result)
            continue
        if reasoning := message.get("reasoning_content"):
            # Gym keeps `summary` when it turns items into chat, and loses `content`.
            summary = [{"type": "summary_text", "text": reasoning}]
            items.append({"type": "reasoning", "id": f"rs_{number}", "summary": summary})
        calls = message.get("tool_calls", ())
        if message["content"] or not calls:
            items.append({"role": message["role"], "content": message["content"]})
        items += [{"type": "function_call", "call_id": c["id"]} | c["function"] for c in calls]
    return items


def from_items(items: Iterable[Item]) -> list[Message]:
    messages: list[Message] = []
    names: dict[str, str] = {}

    def turn() -> Message:
        if not messages or messages[-1]["role"] != "assistant":
            messages.append({"role": "assistant", "content": ""})
        return messages[-1]

    for item in items:
        match item.get("type", item.get("role")):
            case "reasoning":
                turn()["reasoning_content"] = "".join(part["text"] for part in item["summary"])
            case "assistant":
                turn()["content"] += item["content"]
            case "function_call":
                names[item["call_id"]] = item["name"]
                function = {"name": item["name"], "arguments": item["arguments"]}
                call = {"id": item["call_id"], "type": "function", "function": function}
                turn().setdefault("tool_calls", []).append(call)
            case "function_call_output":
                head = {"role": "tool", "tool_call_id": item["call_id"]}
                messages.append(head | {"name": names[item["call_id"]], "content": item["output"]})
            case _:
                messages.append({"role": item["role"], "content": item["content"]})
    return messages


def flat_tool(tool: dict[str, Any]) -> Item:
    # Gym refuses a tool without `strict`.
    return {"type": "function", **tool["function"], "strict": False}


def nested_tool(tool: Item) -> dict[str, Any]:
    function = {key: tool[key] for key in ("name", "description", "parameters")}
    return {"type": "function", "function": function}
