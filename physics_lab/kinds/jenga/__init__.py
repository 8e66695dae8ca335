"""The kind `jenga`: a tower of layers of three."""
