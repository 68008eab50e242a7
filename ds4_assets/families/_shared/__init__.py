"""Material and helpers that several families use. No family imports another."""
