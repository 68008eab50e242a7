"""Releases: Hugging Face dataset folders that appear whole or not at all."""
