"""One adapter for each public source, and one for users' tables."""

from judgment_assets.sources import aegis, climatecheck, coval, helpsteer3, uareviews
from judgment_assets.sources.source import Source

SOURCES: dict[str, Source] = {
    m.SOURCE.name: m.SOURCE for m in (helpsteer3, aegis, climatecheck, uareviews, coval)
}
