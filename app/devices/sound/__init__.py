"""Sound: voices, the player, and the thread that owns them."""
