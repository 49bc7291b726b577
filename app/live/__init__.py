"""The running assistant, which the window and the screenless mode are shells over."""
