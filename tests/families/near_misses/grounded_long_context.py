from tests.support.archives import near_misses

__all__ = ["near_misses"]
