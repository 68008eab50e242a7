"""Readers of model text that families share: answers, numbers, counts and strict parsers."""
