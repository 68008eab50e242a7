"""The judgment corpus: human labels adapted into typed decisions."""
