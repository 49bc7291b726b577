"""The key / in the real window and in a real terminal."""

import os
import pty

import pytest

from app.messages import app_phrases
from harness.rig import using_the_app, virtual_screen

pytestmark = pytest.mark.usefixtures("real_bundle", "whisper")


def test_in_the_window(cat, null_sink):
    with virtual_screen() as screen, using_the_app(["--camera", cat], {**null_sink, **screen}) as user:
        user.hears(app_phrases.READY)
        user.hears(app_phrases.TYPE_NOW, user.press("slash"))
        user.xdotool("type", "qq")
        user.hears(app_phrases.CANCELLED, user.press("Escape"))
        user.xdotool("type", "/Is there a dot")
        user.hears("I don't see a dog", user.press("BackSpace", "g", "question", "Return"))


def test_in_the_terminal(cat, null_sink):
    keyboard, terminal = pty.openpty()
    with using_the_app(["--camera", cat, "--no-window"], null_sink, stdin=terminal) as user:
        user.hears(app_phrases.READY)
        os.write(keyboard, "/Is there a doà\x7fg?\n".encode())
        user.hears("I don't see a dog")
