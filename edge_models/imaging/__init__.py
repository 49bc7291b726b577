"""Work on pixels that needs no model."""
