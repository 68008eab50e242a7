"""Turning seeds into attempts: planning, quotas, breakers and the fleet."""
