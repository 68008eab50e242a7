"""Write or repair Python to a specification; hidden tests judge it in the sandbox."""

from functools import partial

from ds4_assets.episode import Bucket, Family
from ds4_assets.episode.tools.python import run_python
from ds4_assets.families.code_execution.problems import make_problem
from ds4_assets.families.code_execution.template import TEMPLATES
from ds4_assets.families.code_execution.verifier import CodeContract, verify

RUBRIC = {
    "Does the reply end on complete, runnable code?": (
        "One code block defines the requested name and loads without error."
    ),
    "Does the code follow every stated rule?": (
        "It passes hidden tests that tell each rule from a plausible alternative."
    ),
}

FAMILY = Family(
    name="code_execution",
    description=(
        "Python functions and classes written or repaired to a specification, with a tool to try"
        " them, and judged by hidden tests in a sandbox."
    ),
    contract=CodeContract,
    buckets=[
        Bucket(name, template.about, RUBRIC, partial(make_problem, template), needs_sandbox=True)
        for name, template in TEMPLATES.items()
    ],
    verify=verify,
    tools=[run_python],
    dedup="solution",
)
