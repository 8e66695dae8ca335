"""How stacks and Jenga towers are shown."""
