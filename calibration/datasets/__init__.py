"""Read, make and spoil labelled data."""
