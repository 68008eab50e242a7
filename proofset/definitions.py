"""What Dagster loads. `workspace.yaml` and `proofset dev` both point here."""

from proofset.graph import build_definitions
from resources import settings

defs = build_definitions(settings.load())
