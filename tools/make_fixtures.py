"""Write tests/fixtures/format3: `python -m tools.make_fixtures`. Run it only until format 3 is released.

The folder starts as format 1's database, which has every kind of entry that release 1.0 makes.
The games below are then played on it. A new rule or kind of entry needs a line there.
"""

import io
import itertools
import re
import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch
from uuid import UUID

from pegboard.games.registry import REPORTS
from pegboard.service.config import default_settings
from pegboard.service.mock_board import MockBoard
from pegboard.settings.change import changed
from pegboard.store import players
from pegboard.store.database import FILE
from pegboard.store.journal import Journal
from pegboard.store.second_copy import COPY, LATEST
from pegboard.store.transfer.export import json_chunks
from pegboard.store.transfer.folder import NAME, back_up
from pegboard.store.transfer.opening import source_in
from pegboard.store.transfer.restore import restore
from pegboard.table.cards_in_view import InView
from pegboard_engine import parse_card

FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures"
FIRST_TIME = 1_798_000_000
USUAL = {"names": ["Ann", "Zoé", "Wim"], "cribbage.check": "hands"}
CHALLENGE, CARDS = {"cribbage.check": "challenge"}, {"cribbage.check": "cards"}
NINE_ENTRIES = "2 P2 9 P2 8 P1 6 P1 3 P2 9 P1 9 P2 2 P1 4 P2"
TABLE = "Date,Ann Score,Zoé Score,First Deal\n2019-03-14,121,88,Zoé\n".encode()
END = "MENU [New game] [End it] OK OK"
_LAID = ["5D", "KH", "QS", "JC", "TD", "9S", "8C", "7H", "6D"]
_PLAY = " ".join(f"<{' '.join(_LAID[: last + 1])}>" for last in range(len(_LAID)))
WATCHED = f"{_PLAY} 4 P2 9 P1 3 P2 <{' '.join(_LAID)} AS 2S 3D 4H> OK 1 1 P1 <2C> OK"
# The settings, then the keys. Words in brackets choose the item of a list that has them.
# SWAP has Ann and Zoé change seats, as the page does. Cards between < and > are those in view.
GAMES: list[tuple[dict[str, Any], str]] = [
    ({}, END),  # Format 1's game in progress.
    (CHALLENGE, "P1 2 P2 UNDO UP " + "2 4 P1 " * 6 + "OK"),
    (CHALLENGE, f"P1 {NINE_ENTRIES} MENU [The deal] [Misdeal] [Ann pegged 2] SWAP {END}"),
    ({"cribbage.stinkhole": True}, f"P1 J P1 GO P2 OK GO GO {END}"),
    (CARDS | {"cribbage.players": 4}, f"P1 2 K K K GO GO GO GO 1 CHECK {END}"),
    ({"game": "ascenseur", "ascenseur.players": 2, "ascenseur.per_trick": 10}, f"P1 1 OK 1 OK 1 OK OK {END}"),
    ({"cribbage.opponent": "fair", "cribbage.seed": 1}, f"P1 2 Q 3 {END}"),
    ({}, f"P1 <5D> 2 P2 1 P1 OK <5D 4H 6C 9S KD> 9 P2 {END}"),
    (CARDS, f"P1 <5D> <5D 7H> <5D 7H 8C> <5D 7H 8C 9H> <5D 7H 8C 9H KS> {END}"),
    (CHALLENGE, f"P1 {WATCHED} {END}"),
    (CHALLENGE, f"P1 P2 P2 P2 8 P1 CHECK UP 3 7 8 OK {END}"),
    ({}, f"P1 1 P1 OK 0 P2 GO 0 P1 GO 4 P1 GO MENU [Entries] [crib] [Strike it] {END}"),
    # This one stays in progress, so it is last.
    ({}, "P2 2 P1 1 P2 OK 8 P1 5 4 6 9 K"),
]


def _play(board: MockBoard, script: str) -> None:
    for item, cards, key in re.findall(r"\[(.*?)\]|<(.*?)>|(\S+)", script):
        if cards:
            board.see([InView(parse_card(card)) for card in cards.split()])
            continue
        if key == "SWAP":
            board.core.choose({"names": ["Zoé", "Ann"]}, board.now)
            continue
        for _ in range(40):
            screen = board.core.snapshot.state.screen
            if key or any(line.startswith(">") and item in line for line in screen):
                break
            board.press("DOWN")
        else:
            raise LookupError(f"The list has no {item!r}: {screen}")
        board.press(key or "OK")


def make(target: Path) -> None:
    times, ids = itertools.count(FIRST_TIME, 20), (UUID(int=n << 96, version=4) for n in itertools.count(1))
    with TemporaryDirectory() as name, patch("pegboard.service.core.uuid4", lambda: next(ids)):
        folder = Path(name)
        shutil.copyfile(FIXTURES / "format1" / FILE, folder / FILE)
        with Journal.open(folder, REPORTS, lambda: next(times)) as journal:
            (target / NAME).unlink(missing_ok=True)
            back_up(journal, str(target))
            for choices, keys in GAMES:
                settings = changed(default_settings(), USUAL | choices)
                with closing(MockBoard(settings, journal)) as board:
                    _play(board, keys)
            players.set_tally(journal, ["Wim", "Zoé"], [3, 4])
            restore(journal, source_in(io.BytesIO(TABLE), "table"), lambda *_: {})
            with journal.reading() as db:
                (target / "export.json").write_bytes(b"".join(json_chunks(db, REPORTS)))
        for file in (FILE, COPY, LATEST):
            shutil.copyfile(folder / file, target / file)


if __name__ == "__main__":
    make(FIXTURES / "format3")
