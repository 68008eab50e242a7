"""The ledger: targets, tasks, leases, spend and every raw reply. All else is rebuilt from it."""
