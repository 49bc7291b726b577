"""The running app, which every shell but the commands is a view of."""
