"""An intent and a frame go in, and statements come out."""
