"""The running app, as its user meets it: a real window, real keys, and real sound in and out."""

import os
import shutil
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import psutil

from app.devices.sound.piper_voice import PiperVoice
from app.messages import app_phrases
from app.settings import file
from app.setup.captioner_store import ready_bundle
from benchmarks import contenders
from benchmarks.measure import QUIET, Apart, print_table
from calibration.datasets.labelled import read_labelled
from harness.rig import Ear, User, listening_to, sound_server, using_the_app, virtual_screen, wait_until

PHOTOS = 8
SETTLE_S, IDLE_S = 30, 30
QUESTIONS = ("Is there a chair?", "What is the main colour?")


def family(user: User) -> list[psutil.Process]:
    parent = psutil.Process(user.process.pid)
    return [parent, *parent.children()]


def memory_gb(user: User) -> float:
    """Of all its processes, with what they share counted once."""
    total = 0
    for process in family(user):
        with suppress(psutil.NoSuchProcess):  # The voice has a short-lived process for each sentence.
            total += process.memory_full_info().pss
    return total / 1e9


def show(photo: Path, camera: Path) -> None:
    shutil.copyfile(photo, camera.with_name("next"))
    camera.with_name("next").replace(camera)


@contextmanager
def ready_app(camera: Path, model: str, instant: bool) -> Iterator[tuple[User, Ear]]:
    with tempfile.TemporaryDirectory() as folder, sound_server(Path(folder)) as sound, virtual_screen() as screen:
        os.environ["XDG_CONFIG_HOME"] = folder
        file.change("model", model)
        file.change("instant_answers", instant)
        with listening_to(sound) as ear, using_the_app(["--camera", camera], {**sound, **screen}) as user:
            user.hears(app_phrases.READY, seconds=600)
            hush(user)
            yield user, ear


def hush(user: User) -> None:
    user.press("Escape")
    time.sleep(1)


def first_line(user: User, start: float) -> float:
    """When it was printed. An error would be quick too, and must not pass for an answer."""
    printed, line = user.hears("", start)
    if line in (app_phrases.FAILED, app_phrases.HUNG):
        raise RuntimeError(line)
    return float(printed)


def first_word(user: User, ear: Ear, start: float) -> float:
    """A line is printed just before it is voiced. The cues are pure tones, and speech is not."""
    printed = first_line(user, start)

    def is_speech(blocks: list[np.ndarray]) -> bool:
        power = np.abs(np.fft.rfft(np.concatenate(blocks) * np.hanning(sum(map(len, blocks))), 1600)) ** 2
        return bool(power[5:45].sum() > 0.1 * power.sum() and blocks[0].max() > 300)  # 50 to 450 hertz.

    def first() -> list[float]:
        heard = [(at, block) for at, block in ear.blocks[-2000:] if at >= printed]
        return [at for n, (at, _) in enumerate(heard[:-4]) if is_speech([block for _, block in heard[n : n + 4]])]

    time.sleep(0.3)
    return float(wait_until(first)[0]) - start


def _focus_delay(user: User) -> float:
    """From a key to the moved focus ring on the screen."""
    box = (530, 0, 900, 640)
    before = user.screenshot().crop(box).tobytes()
    start = user.press("Left")
    wait_until(lambda: user.screenshot().crop(box).tobytes() != before)
    return time.monotonic() - start


def _share_of_a_core(user: User) -> float:
    def spent_s() -> float:
        return float(sum(sum(process.cpu_times()[:2]) for process in family(user)))

    time.sleep(SETTLE_S)
    before = spent_s()
    time.sleep(IDLE_S)
    return 100 * (spent_s() - before) / IDLE_S


def app(data: Path, model: str) -> None:
    """The app's delays and memory, beside the command line's warm caption."""
    photos = [photo.path for photo in read_labelled(data / "coco") if photo.held_out][-PHOTOS:]
    cli = Apart(partial(contenders.sayscene, ready_bundle(model, QUIET).folder))
    cli.timed(photos[-1])
    person, seconds, memory = PiperVoice(QUIET), defaultdict[str, list[float]](list), []
    with tempfile.TemporaryDirectory() as folder:
        show(photos[-1], camera := Path(folder) / "camera")
        with ready_app(camera, model, instant=False) as (user, ear):
            for n, photo in enumerate(photos):
                show(photo, camera)
                time.sleep(0.5)
                seconds["The command line's warm caption"].append(cli.timed(photo)[0])
                seconds["Press to the caption's first sound"].append(
                    first_word(user, ear, start := user.press("space"))
                )
                seconds["Press to its acknowledgement"].append(ear.loud_times(start)[0] - start)
                start = user.press("Escape")
                time.sleep(0.5)
                seconds["Stop to silence"].append(max(ear.loud_times(start), default=start) - start)
                user.press("a")
                asked = user.speak(person.synthesise(QUESTIONS[n % 2]))
                seconds["End of a question to the answer's first sound"].append(first_word(user, ear, asked))
                for level in ("first", "second"):
                    seconds[f"More, the {level} time"].append(first_word(user, ear, user.press("m")))
                    memory.append(memory_gb(user))
                    wait_until(lambda: not ear.loud_times(time.monotonic() - 0.8))
                user.press("space")
                time.sleep(0.3)
                seconds["Key to the redrawn window, while the models work"].append(_focus_delay(user))
                hush(user)
            for name, folder_name in (("a street scene", "icdar2015"), ("a receipt", "sroie")):
                for labelled in read_labelled(data / folder_name)[:3]:
                    show(labelled.path, camera)
                    time.sleep(0.7)
                    seconds[f"Read, {name}"].append(first_word(user, ear, user.press("r")))
                    memory.append(memory_gb(user))
                    hush(user)
        with ready_app(camera, model, instant=True) as (user, ear):
            for photo in photos:
                show(photo, camera)
                time.sleep(4)
                seconds["Press to first sound, held still before"].append(first_word(user, ear, user.press("space")))
                hush(user)
            idle = [("a still photo", _share_of_a_core(user))]
    cli.finish()
    for video in sorted((data / "video").rglob("*.mp4")):
        with ready_app(video, model, instant=True) as (user, ear):
            idle.append((video.name, _share_of_a_core(user)))
    rows = [(name, median(times), max(times)) for name, times in seconds.items()]
    print_table(f"The app, in at most {max(memory):.2f} GB", ["seconds from", "median", "longest"], rows)
    print_table("Left alone", ["the camera shows", "percent of a core"], idle)
