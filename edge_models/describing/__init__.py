"""The captioner."""
