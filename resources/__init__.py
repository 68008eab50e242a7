"""The outside world: settings, teacher, ledger, warehouse and releases."""
