"""Run in Gym's environment: pass each row through Gym's own models, and count those unchanged."""

import json
import sys
from pathlib import Path

from nemo_gym.base_resources_server import BaseRunRequest

unchanged = 0
for path in map(Path, sys.argv[1:]):
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        params = BaseRunRequest.model_validate(row).responses_create_params
        assert params.model_dump(exclude_unset=True) == row["responses_create_params"], row["id"]
        assert not any(getattr(item, "type", "") == "mcp_list_tools" for item in params.input)
        unchanged += 1
print(unchanged)
