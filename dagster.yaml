# Read by a plain `dagster dev` in this folder. `proofset dev` keeps its own in the data folder.
telemetry:
  enabled: false
