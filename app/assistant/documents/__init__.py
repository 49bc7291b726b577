"""Make sense of read text: its passages, who wrote it and to whom, and which passage answers a question."""
