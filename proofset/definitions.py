"""What Dagster loads. `workspace.yaml` and `proofset dev` both point here."""

from proofset.graph import build_definitions
from resources import settings
from resources.collector import collect_seldom

collect_seldom()
defs = build_definitions(settings.load())
