"""Each feature of the running app, by key and by voice, on small and large inputs."""

import sys
import tempfile
import time
from pathlib import Path

from app.devices.sound.piper_voice import PiperVoice
from benchmarks.inputs import small_and_large
from benchmarks.live import first_word, hush, ready_app, show
from benchmarks.measure import QUIET, print_table

# In this order, since "more" follows a description.
FEATURES = {
    "Describe": ("space", "What is this?"),
    "More": ("m", "Tell me more."),
    "Read": ("r", "Read the text."),
    "Colour": ("c", "What colour is this?"),
    "Light": ("l", "Is the light on?"),
}


def features(data: Path, model: str) -> None:
    """Seconds from a key, or from the end of a spoken command, to the first word; for a tool, to its first finding."""
    person, seconds = PiperVoice(QUIET), dict[str, list[float | str]]()
    with tempfile.TemporaryDirectory() as folder:
        files, camera = small_and_large(data, Path(folder)), Path(folder) / "camera"
        show(files["VGA photo"], camera)
        with ready_app(camera, model, instant=False) as (user, ear):

            def note(row: str, start: float) -> None:
                seconds.setdefault(row, []).append(first_word(user, ear, start))
                print(f"{row}:", *user.said_since(start), file=sys.stderr)  # To see that it was heard right.

            def say(words: str) -> float:
                clip = person.synthesise(words)
                user.press("a")
                return user.speak(clip)

            for file in files.values():
                show(file, camera)
                time.sleep(2)
                for by_voice in (False, True):
                    for name, (key, words) in FEATURES.items():
                        note(
                            f"{name}, by {'voice' if by_voice else 'key'}", say(words) if by_voice else user.press(key)
                        )
                        hush(user)
                note("A question", say("Is there a chair?"))
                user.hears("", user.press("r"))
                note("Stop, by voice, during a reading", say("Stop reading."))
                hush(user)
                for row, start in (("Live reading", lambda: user.press("t")), ("Find", lambda: say("Find a person."))):
                    seconds.setdefault(row, []).append("none")
                    if (row == "Find") == file.stem.endswith("photo"):
                        greeted, _ = user.hears("", begun := start())
                        seconds[row][-1] = user.hears("I see" if row == "Find" else "", greeted + 0.01)[0] - begun
                        hush(user)
    print_table("The app's features", ["seconds", *files], [(row, *times) for row, times in seconds.items()])
