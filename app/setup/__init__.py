"""Fetch, convert, check and open the models, and choose the back end."""
