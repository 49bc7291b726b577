"""The work of `sayscene doctor`. It keeps nothing of what it sees or hears."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from itertools import islice

from app import model_store, speech_store
from app.audio import cues
from app.audio.devices import DeviceError
from app.audio.microphone import microphone_blocks
from app.audio.players import Loudspeaker
from app.audio.voices import VoiceError, built_in_voice
from app.backends import Backends
from app.camera.camera import Camera
from app.cli.console import Console
from app.narration import app_phrases as words
from app.narration import phrases
from app.narration.statements import listed
from app.settings import file
from app.settings.declared import Settings
from edge_models.cancel import Cancel

LISTENED_BLOCKS = 10

Finding = tuple[bool, str]


def examine(camera: str | None, model: str | None, silent: bool) -> bool:
    settings, notices = file.load()
    settings = replace(settings, camera=camera or settings.camera, model=model or settings.model)
    microphone = _microphone()  # Before anything is said.
    with Console(settings, silent) as console:
        has_captioner = model_store.is_ready(settings.model)
        has_models = has_captioner and speech_store.is_sound(speech_store.whisper_folder())
        checks: dict[str, Callable[[], Finding]] = {
            "sound": lambda: _sound(settings),
            "camera": lambda: _camera(settings.camera),
            "microphone": lambda: microphone,
            "models": lambda: (has_models, words.MODELS_READY if has_models else words.MODELS_MISSING),
            "gpu": lambda: _gpu(settings.model, console) if has_captioner else (True, words.GPU_UNTRIED),
            "settings": lambda: (not notices, " ".join(notices) or words.SETTINGS_SOUND),
        }
        faulty = []
        for part, check in checks.items():
            works, finding = check()
            console.say(words.CHECKED.format(part=words.PARTS[part], finding=finding))
            faulty += [] if works else [words.PARTS[part]]
        console.say(words.NEEDS_MENDING.format(parts=listed(faulty)) if faulty else words.ALL_WELL)
    return not faulty


def _sound(settings: Settings) -> Finding:
    try:
        built_in_voice(settings.voice).synthesise(words.READY)
        Loudspeaker().play(cues.tones(440, each_s=0.05, loudness=0), Cancel())
    except (VoiceError, DeviceError) as error:
        return False, words.VOICE_FAILS if isinstance(error, VoiceError) else words.SOUND_FAILS
    return True, words.SOUND_WORKS


def _camera(name: str) -> Finding:
    with closing(Camera(name)) as camera:
        while (frame := camera.newest()) is None:
            if trouble := camera.trouble:
                return False, words.CAMERA_TROUBLES[trouble]
            time.sleep(0.05)
    return True, words.CAMERA_WORKS.format(width=frame.shape[1], height=frame.shape[0])


def _microphone() -> Finding:
    try:
        with closing(microphone_blocks(Cancel())) as blocks:
            alive = any(block.any() for block in islice(blocks, LISTENED_BLOCKS))
    except DeviceError:
        return False, words.NO_MICROPHONE
    return True, words.MICROPHONE_WORKS if alive else words.MICROPHONE_SILENT


def _gpu(model: str, console: Console) -> Finding:
    """By really loading the captioner."""
    (backends := Backends(model, console)).open_captioner()
    if backends.details:
        return False, " ".join([backends.summary, words.GPU_MEND, *backends.details])
    return True, words.NO_TENSORRT if backends.summary == phrases.IN_USE["cpu"] else backends.summary
