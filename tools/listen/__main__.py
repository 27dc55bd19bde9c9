"""Have Whisper listen to 200 counts and scores in each language, as the board's own engines say them."""

import argparse
import sys
from collections import Counter
from contextlib import closing

from pegboard.common.signals import Speech
from pegboard.settings.schema import Voice
from pegboard.voice.recording import at_rate
from pegboard.voice.synthesis import Synthesiser
from tools.listen.questions import questions
from tools.listen.whisper import Listener

MIN_PERCENT = {"en": 97, "fr": 97, "nl": 90}
SILENT_EVERY = 10


def passes(listener: Listener, language: str, seed: int, every: int) -> bool:
    asked, right, guessed = questions(language, seed)[::every], Counter[str](), 0
    with closing(Synthesiser()) as synthesiser:
        for index, question in enumerate(asked):
            samples = b"".join(
                map(at_rate, synthesiser.sounds(Speech(question.text, language, Voice().volume)))
            )
            heard = listener.heard(samples, language, question)
            right[question.kind] += heard == question.answer
            if heard != question.answer:
                print(f"  heard {heard} in: {question.text}", flush=True)
            # Whisper is given the words before the number, so see how far those alone would take it.
            if index % SILENT_EVERY == 0:
                guessed += listener.heard(bytes(len(samples)), language, question) == question.answer
        engine = synthesiser.used.name if synthesiser.used else ""
    percent, least = 100 * right.total() / len(asked), MIN_PERCENT[language]
    print(
        f"{language}, {engine}: {right['counts']} counts and {right['scores']} scores of {len(asked)}, "
        f"{percent:.1f}% (at least {least}%) {'pass' if percent >= least else 'FAIL'}. "
        f"From silence: {guessed} of {len(asked[::SILENT_EVERY])}.",
        flush=True,
    )
    return percent >= least


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", action="append", choices=list(MIN_PERCENT), help="all, if not given")
    parser.add_argument("--model", default="openai/whisper-small")
    parser.add_argument("--seed", type=int, default=121)
    parser.add_argument(
        "--every", type=int, default=1, metavar="N", help="hear only one in N, for a quick look"
    )
    given = parser.parse_args()
    listener = Listener(given.model)
    passed = [
        passes(listener, language, given.seed, given.every) for language in given.language or MIN_PERCENT
    ]
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
