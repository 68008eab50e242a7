"""Which split a problem belongs to."""

from hashlib import sha256


def split_of(family: str, group_id: str) -> str:
    """It rests on the problem alone, so no setting, seed or growth ever moves a row."""
    share = int(sha256(f"{family}:{group_id}".encode()).hexdigest(), 16) % 100
    return "train" if share < 90 else "validation" if share < 95 else "test"
