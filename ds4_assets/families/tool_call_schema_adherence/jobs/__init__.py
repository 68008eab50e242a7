"""The buckets, grouped by the tools that they exercise."""
