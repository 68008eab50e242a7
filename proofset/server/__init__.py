"""The reward server: reset, step and score over HTTP."""
