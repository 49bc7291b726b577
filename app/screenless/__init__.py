"""The assistant without a window: terminal keys and buttons."""
