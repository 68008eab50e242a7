"""Scoring predictions on a judgment release."""
