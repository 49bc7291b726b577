"""From a user's words to an intent."""
