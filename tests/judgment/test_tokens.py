import json

import pytest
from transformers import AutoTokenizer

from resources.chat_tokenizer import ChatTokenizer
from resources.errors import ProofsetError
from tests.support.sources import sample_rows, write_sources
from tests.support.tokenizer import write_tokenizer

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"
NO_THINKING = {"add_generation_prompt": True, "enable_thinking": False}


def counts_by_transformers(name, prompts):
    tokenizer = AutoTokenizer.from_pretrained(name)
    return [
        len(tokenizer.apply_chat_template(p, return_dict=False, **NO_THINKING)) for p in prompts
    ]


def test_counts_equal_those_of_transformers_for_smollm2():
    try:
        ours = ChatTokenizer(SMOL)
    except ProofsetError as error:
        pytest.skip(str(error))
    texts = [json.dumps(row, ensure_ascii=False) for rows in sample_rows().values() for row in rows]
    prompts = [
        [{"role": "user", "content": text}] for text in [*texts, " <|im_end|> 12345 {{ x }}\n"]
    ]
    rendered = [ours.render(prompt, **NO_THINKING) for prompt in prompts]
    assert ours.count(rendered) == counts_by_transformers(SMOL, prompts)


def test_a_release_counts_exactly_and_drops_long_prompts_whole(project):
    folder = write_tokenizer(project.folder / "tokenizer")
    write_sources(project.folder, sample_rows())
    settings = {"sources": ["helpsteer3"], "folder": ".", "tokenizer": "tokenizer"}
    kept = project.configure(judgment=settings | {"max_prompt_tokens": 400}).build_judgment()
    release = project.judgment_release
    manifest, long = project.manifest(release), project.lines("too_long", release)
    counts = counts_by_transformers(
        folder, [row["prompt"] for row in project.lines("prompts", release)]
    )
    assert max(counts) <= 400 < min(row["tokens"] for row in long)
    assert manifest["accounts"]["helpsteer3"]["dropped"] == {"too_long": len(long)}
    for key in ("split", "source", "type"):
        due = {
            r[key]: sum(n for n, o in zip(counts, kept, strict=True) if o[key] == r[key])
            for r in kept
        }
        assert manifest["tokens"][f"by_{key}"] == due
