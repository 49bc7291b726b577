"""A program that saves one sentence as sound with pyttsx3. Standard input holds [text, words a minute, file]."""

import json
import sys
from threading import Event


def main() -> None:
    import pyttsx3

    text, words_per_minute, file = json.load(sys.stdin)
    engine, finished = pyttsx3.init(), Event()
    engine.connect("finished-utterance", lambda **_: finished.set())
    engine.setProperty("rate", words_per_minute)
    engine.save_to_file(text, file)
    engine.runAndWait()
    if sys.platform == "linux":
        finished.wait()  # This driver returns before it has written the file.


if __name__ == "__main__":
    main()
