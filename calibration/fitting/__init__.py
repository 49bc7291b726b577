"""Learn prompts, thresholds and statistics from data."""
