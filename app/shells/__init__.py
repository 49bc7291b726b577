"""The ways in: commands, the window, the terminal and buttons. They hold no logic about what to say."""
