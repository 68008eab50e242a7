"""Real tools that any family can offer. Their schemas and results are part of the contract."""
