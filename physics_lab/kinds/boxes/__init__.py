"""What the kinds `stack` and `jenga` share."""
