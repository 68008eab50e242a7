"""Writing a ds4 release, and checking one again from its files."""
