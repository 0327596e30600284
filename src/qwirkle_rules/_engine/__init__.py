"""The rules as pure functions. No code here asks which game it is running."""
