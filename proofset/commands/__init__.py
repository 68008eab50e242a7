"""One module for each command. The CLI imports a module only when its command runs."""
