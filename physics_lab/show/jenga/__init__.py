"""What is shown of Jenga beyond a stack of boxes."""
