"""The things and pets that a user has taught: their names, their file, learning them and recognising them."""
