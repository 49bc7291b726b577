"""A module for each thing that the assistant can do with a picture."""
