"""Near-duplicate texts, by the card's SimHash rule and by MinHash."""

from collections import defaultdict

import numpy as np
from rensa import RMinHash, RMinHashLSH
from xxhash import xxh3_64_digest

from ds4_assets.curation.shingles import shingles, tokens

SHINGLE = 5
MAX_DISTANCE = 3
MIN_JACCARD = 0.8
_PERMUTATIONS, _BANDS = 128, 16


class NearCopies:
    """Texts are compared with kept texts only, so a chain of small edits removes no far end."""

    def __init__(self) -> None:
        self._minhashes: list[RMinHash] = []
        self._lsh = RMinHashLSH(MIN_JACCARD, _PERMUTATIONS, _BANDS)
        self._by_quarter: defaultdict[tuple[int, int], list[int]] = defaultdict(list)

    def admit(self, text: str) -> bool:
        """Keep `text` unless it is near one that was kept before."""
        pieces = [piece.encode() for piece in shingles(tokens(text), SHINGLE)]
        minhash = RMinHash(_PERMUTATIONS, 0)
        minhash.update(pieces)
        simhash = _simhash(pieces)
        # Hashes that differ in at most three bits agree on at least one of their four quarters.
        quarters = [(shift, simhash >> shift & 0xFFFF) for shift in range(0, 64, 16)]
        rivals = (other for quarter in quarters for other in self._by_quarter.get(quarter, ()))
        if any((simhash ^ other).bit_count() <= MAX_DISTANCE for other in rivals):
            return False
        candidates = (self._minhashes[index] for index in self._lsh.query(minhash))
        if any(minhash.jaccard(other) >= MIN_JACCARD for other in candidates):
            return False
        self._lsh.insert(len(self._minhashes), minhash)
        self._minhashes.append(minhash)
        for quarter in quarters:
            self._by_quarter[quarter].append(simhash)
        return True


def _simhash(pieces: list[bytes]) -> int:
    hashes = np.frombuffer(b"".join(map(xxh3_64_digest, pieces)), np.uint8)
    votes = np.unpackbits(hashes).reshape(-1, 64).sum(axis=0)
    return int.from_bytes(np.packbits(2 * votes > len(pieces)).tobytes())
