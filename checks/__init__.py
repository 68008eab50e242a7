"""Pandera schemas and the gate that runs them."""
