"""What the Dagster daemon does unattended: growth, audits, alerts and marking what is stale."""
