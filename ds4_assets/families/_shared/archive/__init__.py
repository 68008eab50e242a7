"""Invented archives of dated documents, for the families whose answers cite their sources."""
