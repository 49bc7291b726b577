"""Statements, and the catalogue of all that SayScene itself says."""
