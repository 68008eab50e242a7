"""Every tool that the family can offer, in the order in which a prompt lists them."""

from ds4_assets.episode.tools.files import FILE_TOOLS
from ds4_assets.episode.tools.json_files import JSON_TOOLS
from ds4_assets.episode.tools.python import run_python
from ds4_assets.episode.tools.sql import SQL_TOOLS
from ds4_assets.families.tool_call_schema_adherence.worlds.desk import DESK_TOOLS
from ds4_assets.families.tool_call_schema_adherence.worlds.rooms import ROOM_TOOLS
from ds4_assets.families.tool_call_schema_adherence.worlds.shop import SHOP_TOOLS

TOOLS = [*FILE_TOOLS, *JSON_TOOLS, *SQL_TOOLS, run_python, *SHOP_TOOLS, *ROOM_TOOLS, *DESK_TOOLS]
TOOLBOX = {tool.name: tool for tool in TOOLS}

# The tools that never change anything.
READERS = frozenset(
    """
    fs_read fs_list fs_search json_get sql_schema find_customer get_order get_product
    find_people list_rooms room_schedule person_schedule days_between count_words
    """.split()
)
