"""The live lab: a server on this machine alone, for a page that builds stacks and plays games."""
