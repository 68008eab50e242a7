"""Run in TRL's environment: render every sft_trl row, and find its parts in the text, in order."""

import json
import sys
from pathlib import Path

import trl
from datasets import load_dataset
from transformers import AutoTokenizer

release, model, *names = sys.argv[1:]
tokenizer = AutoTokenizer.from_pretrained(model)
# What the teacher wrote, read by an exact parser.
lines = (Path(release) / "raw" / "sft_openai.jsonl").read_text(encoding="utf-8").splitlines()
written = {row["id"]: row["messages"] for row in map(json.loads, lines)}


def leaves(value):
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    elif isinstance(value, str):
        # Templates print text raw, or as JSON.
        yield [value, json.dumps(value, ensure_ascii=False)[1:-1]]
    else:
        yield [json.dumps(value), str(value)]


def parts(messages):
    for message in messages:
        yield [message["content"].strip()]
        for call in message.get("tool_calls", ()):
            yield [call["function"]["name"]]
            yield from leaves(json.loads(call["function"]["arguments"]))


rendered = 0
for row in (row for split in load_dataset(release, "sft_trl").values() for row in split):
    for given, due in zip(row["messages"], written[row["id"]], strict=True):
        for parsed, text in zip(
            given.get("tool_calls", ()), due.get("tool_calls", ()), strict=True
        ):
            assert parsed["function"]["arguments"] == json.loads(text["function"]["arguments"])
    for name in names:
        template = (Path(trl.__file__).parent / "chat_templates" / f"{name}.jinja").read_text()
        text = tokenizer.apply_chat_template(
            row["messages"], tools=row["tools"] or None, chat_template=template, tokenize=False
        )
        assert '"arguments": "' not in text, (name, row["id"], "encoded twice")
        assert all(tool["function"]["name"] in text for tool in row["tools"]), (name, row["id"])
        position = 0
        for forms in parts(written[row["id"]]):
            found = [at for form in forms if (at := text.find(form, position)) >= 0]
            assert found, (name, row["id"], forms[0][:200])
            position = min(found)
        rendered += 1
print(rendered)
