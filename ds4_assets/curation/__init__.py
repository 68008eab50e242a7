"""What a passing attempt must still survive: privacy, dedup and its split."""
