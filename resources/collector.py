"""Keeping Python's cycle collector out of the way of bulk work."""

import gc


def collect_seldom() -> None:
    """For Proofset's own processes. By default, every live row is walked over and over."""
    gc.set_threshold(200_000, 20, 100)
