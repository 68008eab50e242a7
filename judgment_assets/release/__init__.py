"""Writing a judgment release, and auditing one."""
