"""Made-up rows in the public sources' layouts."""

import json

from judgment_assets.grouping import Brief, decide
from judgment_assets.sample import SAMPLE, write_rows
from judgment_assets.sources import SOURCES

PREFERENCE, FEEDBACK = "preference/train.jsonl.gz", "feedback/train.jsonl.gz"


def sample_rows():
    return json.loads(SAMPLE.read_bytes())


def write_sources(folder, files):
    for name, rows in files.items():
        write_rows(folder / name, rows)


def adapt(folder, source, files):
    write_sources(folder, files)
    return list(SOURCES[source].adapt({name: folder / name for name in files}))


def fates(items):
    return decide([Brief(*(item[name] for name in Brief._fields)) for item in items])


def pair(prompt="Hi", first="One", second="Two", **labels):
    context = [{"role": "user", "content": prompt}]
    return {"context": context, "response1": first, "response2": second} | labels


def preference(scores, *texts):
    votes = [{"score": score, "reasoning": "A rationale."} for score in scores]
    return pair(*texts, individual_preference=votes)


def safety(prompt, label="safe", **more):
    labels = {"prompt_label": label, "prompt_label_source": "human"}
    return {"id": str(len(prompt)), "prompt": prompt} | labels | more
