"""A day of use in a quarter of an hour: seeded random actions on the real app, while its devices come and go."""

import os
import random
import subprocess
import tempfile
import time
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from statistics import median

from PIL import Image
from skimage.data import chelsea

from app.devices.sound.piper_voice import PiperVoice
from app.messages import app_phrases
from app.settings import file
from app.settings.declared import Settings
from benchmarks.live import family, memory_gb, show
from benchmarks.measure import QUIET, print_table
from calibration.datasets.labelled import read_labelled
from harness.rig import SAYSCENE, User, listening_to, sound_server, using_the_app, virtual_screen, wait_until

ACTIONS, CHECK_EVERY = 1000, 50
KEYS = [*["space"] * 4, *"mmrrapnbwtclfh", "Escape", "Control_L", "Tab", "Left"]
SAID = ("Is there a chair?", "Say that again.", "Read it.", "Find my mug.", "What colour is it?")
MINE = Settings(verbosity="full", speech_rate=350, theme="yellow")


class _Day:
    def __init__(self, user: User, folder: Path, sound: ExitStack, photos: list[Path]) -> None:
        self._user, self._folder, self._sound, self._photos = user, folder, sound, photos
        self._random, self._has_sound = random.Random(0), True
        self._clips = list(map(PiperVoice(QUIET).synthesise, SAID))

    def act(self) -> None:
        chance, choose = self._random.random(), self._random.choice
        if chance < 0.1:
            show(choose(self._photos), self._folder / "camera")
        elif chance < 0.12:
            (self._folder / "camera").unlink(missing_ok=True)
        elif chance < 0.14:
            self._set_sound(not self._has_sound)
        elif chance < 0.143:
            max(family(self._user)[1:], key=lambda process: process.memory_info().rss).kill()
        elif chance < 0.165:
            if clip := self._has_sound and choose(self._clips):
                self._user.press("a")
                self._user.speak(clip)
        else:
            self._user.press(choose(KEYS))
        time.sleep(choose((0, 0, 0.05, 0.1, 0.3, 1.5)))

    def check(self) -> float:
        """With all devices back, a press has to be answered aloud. Return the seconds that it took."""
        self._set_sound(True)
        show(self._photos[0], self._folder / "camera")
        self._user.press("Escape")
        time.sleep(1.5)
        with listening_to({"PULSE_SERVER": f"unix:{self._folder}/socket"}) as ear:
            start = self._user.press("space")
            answered, _ = self._user.hears(" cat", start, seconds=30)
            wait_until(lambda: len(ear.loud_times(answered)) > 40, seconds=5)
        return answered - start

    def _set_sound(self, on: bool) -> None:
        if on and not self._has_sound:
            self._sound.enter_context(sound_server(self._folder))
        elif not on:
            self._sound.close()
        self._has_sound = on


def soak(data: Path, model: str) -> None:
    """1,000 random actions on the app, and kills during set-up and settings writes. It runs only when it is named."""
    photos = [p.path for name in ("coco", "vizwiz", "icdar2015", "sroie") for p in read_labelled(data / name)[:10]]
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as sound, virtual_screen() as screen:
        folder, mine = Path(scratch), replace(MINE, model=model)
        os.environ |= {"XDG_CONFIG_HOME": scratch, "XDG_DATA_HOME": scratch}
        for key in ("verbosity", "speech_rate", "theme", "model"):
            file.change(key, getattr(mine, key))
        _kill_while_writing(mine)
        Image.fromarray(chelsea()).save(cat := folder / "cat.png")
        show(cat, folder / "camera")
        env, rows, waits = {**sound.enter_context(sound_server(folder)), **screen}, [], []
        with using_the_app(["--camera", folder / "camera"], env) as user:
            user.hears(app_phrases.READY, seconds=600)
            day = _Day(user, folder, sound, [cat, *photos])
            for done in range(1, ACTIONS + 1):
                day.act()
                if done % CHECK_EVERY == 0:
                    waits.append(day.check())
                    app = family(user)[0]
                    rows.append((done, memory_gb(user), app.memory_info().rss / 1e9, app.num_threads(), app.num_fds()))
            failures = [line for line in user.said_since(0) if line in (app_phrases.FAILED, app_phrases.HUNG)]
        assert file.load() == (mine, [])
    print_table("Soak", ["actions", "GB in all", "GB without the models", "threads", "open files"], rows)
    print(f"\nAnswered at each check, in a median of {median(waits):.1f} seconds and at most {max(waits):.1f}.")
    print(
        f"Lines spoken: {len(user.lines)}. Errors: {len(failures)}, of which hangs: {failures.count(app_phrases.HUNG)}."
    )


def _kill_while_writing(mine: Settings) -> None:
    writer = "from app.settings import file\nprint(flush=True)\nwhile True: file.change('tips', True)"
    for n in range(20):
        with subprocess.Popen([SAYSCENE.with_name("python"), "-c", writer], stdout=subprocess.PIPE) as process:
            assert process.stdout and process.stdout.readline()
            time.sleep(0.05 + n / 1000)
            process.kill()
        assert file.load() == (mine, [])
    for seconds in (0.5, 2, 4):
        with subprocess.Popen([SAYSCENE, "prepare", "--silent"], stderr=subprocess.PIPE) as process:
            assert process.stderr and process.stderr.readline()
            time.sleep(seconds)
            process.kill()
