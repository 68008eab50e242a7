"""Services whose records live in `World.state`: their tools, rules and sample data."""
