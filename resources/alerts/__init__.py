"""Alerts: kept in the ledger until every channel has taken them."""
