"""Recognise things in a frame."""
