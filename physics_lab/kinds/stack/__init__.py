"""The kind `stack`: any stack of blocks."""
