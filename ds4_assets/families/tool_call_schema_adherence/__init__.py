"""Jobs done through real tools, and judged by the state they leave."""

from ds4_assets.episode import Family, buckets_in
from ds4_assets.families.tool_call_schema_adherence.contract import ToolContract
from ds4_assets.families.tool_call_schema_adherence.jobs import (
    folders,
    json_documents,
    pipelines,
    programs,
    queries,
    restraint,
    rooms,
    shop,
    tables,
    text_files,
)
from ds4_assets.families.tool_call_schema_adherence.toolbox import TOOLS
from ds4_assets.families.tool_call_schema_adherence.verifier import verify

FAMILY = Family(
    name="tool_call_schema_adherence",
    description="Native calls to real file, JSON, SQLite, Python and business tools, judged by the "
    "final state, the reply's closing line and the absence of thrash.",
    contract=ToolContract,
    buckets=buckets_in(
        text_files,
        folders,
        json_documents,
        tables,
        pipelines,
        programs,
        queries,
        shop,
        rooms,
        restraint,
    ),
    verify=verify,
    tools=TOOLS,
    dedup="fixture",
)
