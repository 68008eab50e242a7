"""A user's folder, and the ways in which tests drive it."""

import json
import os
import subprocess
import sys
import uuid
from dataclasses import dataclass
from pathlib import Path

import dagster as dg
import tomlkit

from ds4_assets.corpus import Corpus
from ds4_assets.generation.fleet import run_fleet
from ds4_assets.stages import SPLIT_COLUMNS
from judgment_assets.corpus import Corpus as Judgment
from proofset.graph import build_definitions
from resources import settings
from resources.ledger.store import Ledger
from resources.scratch import scratch
from resources.warehouse import in_batches

MATH, TOOLS, DIALOGUE = "verifiable_math", "tool_call_schema_adherence", "stateful_dialogue"
PROOFSET = str(Path(sys.executable).with_name("proofset"))
PRICES = {"input": 1.0, "cached_input": 0.1, "output": 4.0}


@dataclass
class Project:
    folder: Path

    def configure(self, rows=None, teacher=None, ds4=None, **top):
        """Write the settings. `teacher` is a fake teacher, with its own settings under `model`."""
        document = {key: value for key, value in top.items() if key != "model"}
        if rows:
            document["ds4"] = {"rows": rows} | (ds4 or {})
        if teacher:
            model = top.get("model", {})
            budgeted = model.keys() & {"budget_usd", "budget_tokens"}
            paying = {"usd_per_million": PRICES} if budgeted else {"free": True}
            address = {"model": "fake", "base_url": teacher.url, "first_retry_s": 0.002}
            document["teacher"] = address | paying | model
            for family, count in rows.items():
                teacher.learn(family, 6 * count + 40)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.config.write_text(tomlkit.dumps(document), encoding="utf-8")
        return self

    @property
    def config(self):
        return self.folder / "proofset.toml"

    @property
    def settings(self):
        return settings.load(self.config)

    @property
    def corpus(self):
        return Corpus(self.settings)

    @property
    def release(self):
        return self.folder / "data" / "releases" / "ds4"

    def lines(self, name="canonical", release=None):
        with ((release or self.release) / "raw" / f"{name}.jsonl").open(encoding="utf-8") as file:
            return [json.loads(line) for line in file]

    def manifest(self, release=None):
        return json.loads(((release or self.release) / "MANIFEST.json").read_text(encoding="utf-8"))

    def spend(self):
        with Ledger(self.settings) as ledger:
            ledger.recover()
            return ledger.spend()

    def start(self, *arguments, env=None, program=(PROOFSET,)):
        return subprocess.Popen(
            [*program, *map(str, arguments)],
            cwd=self.folder,
            env=os.environ | (env or {}),
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )

    def run(self, *arguments, code=0, env=None):
        """The real command, in a process of its own. Returns all that it printed."""
        process = self.start(*arguments, env=env)
        try:
            output = "".join(process.communicate(timeout=240))
        finally:
            process.kill()
        assert process.returncode == code, output
        assert "Traceback" not in output, output
        return output

    def generate(self):
        """Only the fleet: each family's progress and attempts."""
        corpus = self.corpus
        with scratch(corpus.warehouse.folder) as folder:
            session = corpus.teacher(uuid.uuid4().hex)
            harvests = run_fleet(list(corpus.orders.values()), session, folder)
            return {name: Made(h.progress, list(h.records())) for name, h in harvests.items()}

    def materialize(self, job, partition=None, only=None, instance=None, **config):
        """One Dagster run in this process, as the UI would launch it."""
        quiet = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
        flags = {"ops": {"ds4__release": {"config": config}}} if config else {}
        return (
            build_definitions(self.settings)
            .resolve_job_def(job)
            .execute_in_process(
                run_config=quiet | flags,
                partition_key=partition,
                asset_selection=only and [dg.AssetKey.from_user_string(key) for key in only],
                instance=instance,
                raise_on_error=False,
            )
        )

    def try_judgment(self):
        """Every judgment run in this process, up to the first that fails."""
        for source in Judgment(self.settings).sources:
            if not (result := self.materialize("judgment_source", source)).success:
                return result
        return self.materialize("judgment_release")

    def build_judgment(self):
        result = self.try_judgment()
        assert result.success, failure_text(result)
        return self.lines("decisions", self.judgment_release)

    @property
    def judgment_release(self):
        return self.release.with_name("judgment")

    def build_here(self, **config):
        for family in self.corpus.families:
            result = self.materialize("ds4_family", family)
            assert result.success, failure_text(result)
        result = self.materialize("ds4_release", **config)
        assert result.success, failure_text(result)
        return self


@dataclass
class Made:
    progress: object
    attempts: list

    @property
    def rows(self):
        return [without_run(attempt) for attempt in self.attempts if attempt["reason"] == "ok"]

    def reasons(self, seed):
        return [attempt["reason"] for attempt in self.attempts if attempt["seed"] == seed]


def without_run(row):
    return {key: value for key, value in row.items() if key not in ("run_id", "answered_on")}


def failure_text(result):
    events = result.get_step_failure_events()
    return "\n".join(event.step_failure_data.error.to_string() for event in events)


def failed_checks(result):
    checks = result.get_asset_check_evaluations()
    return {(check.asset_key.path[-1], check.check_name) for check in checks if not check.passed}


def materialized(result):
    return {event.asset_key.path[-1] for event in result.get_asset_materialization_events()}


def snapshot(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def plant_leak(project, family):
    """Move one row of a stored `splits` table to another split, under a valid stamp."""
    warehouse = project.corpus.warehouse
    rows, stamp = (
        list(warehouse.table("splits", family).records()),
        warehouse.stamp("splits", family),
    )
    rows[0]["split"] = "test" if rows[0]["split"] == "train" else "train"
    with warehouse.draft(SPLIT_COLUMNS, in_batches(rows, SPLIT_COLUMNS)) as draft:
        warehouse.publish(draft, "splits", family, stamp.recipe, content="tampered")
