"""What the rules say. Nothing here touches an engine, a file or the terminal."""
