"""The `sayscene` command."""
