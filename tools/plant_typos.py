"""Misspell fields across the table, the games and the store, and check that mypy reports each."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from mypy import api

PACKAGE = Path("board/pegboard")
# The file, the text, and the field in it that loses its last letter.
TYPOS = (
    ("table/view/view.py", "state.winners = ", "winners"),
    ("table/flow/start_and_win.py", "context.game.winners", "winners"),
    ("table/menu/main.py", "context.game.ended", "ended"),
    ("table/state/codec.py", "record.replaces", "replaces"),
    ("games/cribbage/play/show.py", "game.deal.starter", "starter"),
    ("games/cribbage/words/entries.py", "node.entry.rank", "rank"),
    ("games/cribbage/statistics/figures.py", "claim.suits_known", "suits_known"),
    ("games/tricks/ascenseur.py", "game.rules.deals_every_card", "deals_every_card"),
    ("games/tricks/stored.py", "now.cards", "cards"),
    ("store/history.py", "result.early", "early"),
)


def main() -> int:
    with TemporaryDirectory() as scratch:
        arguments = ["--cache-dir", f"{scratch}/cache"]
        for number, (name, text, field) in enumerate(TYPOS):
            source, shadow = (PACKAGE / name).read_text(encoding="utf-8"), Path(scratch, f"{number}.py")
            if text not in source:
                sys.exit(f"{name} no longer has {text}. Name another field in TYPOS.")
            shadow.write_text(source.replace(text, text.replace(field, field[:-1]), 1), encoding="utf-8")
            arguments += ["--shadow-file", str(PACKAGE / name), str(shadow)]
        errors = api.run([*arguments, str(PACKAGE)])[0].splitlines()
    missed = [
        f"{name}: {text}"
        for name, text, field in TYPOS
        if not any(line.startswith(str(PACKAGE / name)) and f'"{field[:-1]}"' in line for line in errors)
    ]
    print(f"mypy caught {len(TYPOS) - len(missed)} of {len(TYPOS)} misspelt fields.", *missed, sep="\n")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
