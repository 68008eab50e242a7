"""Jobs done through real tools, and judged by the state they leave."""

from ds4_assets.episode import Family, buckets_in
from ds4_assets.episode.tools.files import FILE_TOOLS
from ds4_assets.episode.tools.json_files import JSON_TOOLS
from ds4_assets.episode.tools.sql import SQL_TOOLS
from ds4_assets.families.tool_call_schema_adherence import problems
from ds4_assets.families.tool_call_schema_adherence.verifier import ToolContract, verify

FAMILY = Family(
    name="tool_call_schema_adherence",
    description="Native calls to real file, SQLite and JSON tools, judged by the final state.",
    contract=ToolContract,
    buckets=buckets_in(problems),
    verify=verify,
    tools=[*FILE_TOOLS, *SQL_TOOLS, *JSON_TOOLS],
    dedup="fixture",
)
