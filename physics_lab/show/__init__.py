"""Results for people and programs: words, the terminal, JSON, JUnit, pictures and the page."""
