"""The ds4 corpus: agent traces that passed a programmatic verifier."""
