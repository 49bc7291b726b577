"""Judge what was said against labels."""
