"""The short sounds that tell what is going on without a word."""

import numpy as np

from app.devices.sound.voices import Clip

RATE_HZ = 22050


def tones(*pitches_hz: float, each_s: float, loudness: float = 0.3) -> Clip:
    time = np.arange(int(each_s * RATE_HZ)) / RATE_HZ
    fade = np.minimum(1, np.minimum(time, each_s - time) / 0.005)  # A sudden start would click.
    wave = np.concatenate([np.sin(2 * np.pi * pitch * time) * fade for pitch in pitches_hz])
    return Clip((wave * loudness * 32767).astype(np.int16), RATE_HZ)


def panned(clip: Clip, pan: float) -> Clip:
    """From -1, the left alone, to 1, the right alone, at the same loudness throughout."""
    angle = (np.clip(pan, -1, 1) + 1) * np.pi / 4
    return Clip(np.outer(clip.samples, [np.cos(angle), np.sin(angle)]).astype(np.int16), clip.rate_hz)


PRESSED = tones(880, each_s=0.04)
WORKING = tones(1320, each_s=0.015, loudness=0.08)
LISTENING = tones(660, 990, each_s=0.06)
HEARD = tones(990, 660, each_s=0.04)
FOLLOWING = tones(1050, each_s=0.04, loudness=0.4)
NO_EFFECT = tones(330, each_s=0.05)
