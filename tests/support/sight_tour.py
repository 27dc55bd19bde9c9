"""The tour's routes to the screens of play by sight. Each bar is a stop, and each semicolon a new line."""
# ruff: noqa: E501

FAR = {"target": 999, "head_start": [900, 900]}
REFEREE = FAR | {"check": "cards"}
ROUTES = [
    (FAR, "P1;SEE JD|1 P1 OK 29 P2|SEE JD TH TC|SEE JD TH TC TS QS KS|SEE JD TH TC TS QS|CHECK|5 2 3 4 6|OK"),
    (FAR, "P1 1 P1 OK;SEE 5D 4H 6C 9S KD;8 P2|5|OK|OK 12 P1 7|7 8 2"),
    (FAR, "P1;SEE 5D;1 P1 OK;SEE 5D 4H 6C 9S KD;9 P2 UNDO 9 P2|5"),
    (FAR | {"missed": "muggins", "players": 4}, "P1;SEE TD;1 P1 OK;SEE TD TH TC 5D 5S;12 P2|2|P1"),
    (FAR | {"check": "challenge"}, "P1 2 P2;SEE JD|12 P2 CHECK 1|SEE JD 4H 6C 9S KD"),
    (REFEREE, "P1;SEE|SEE 2D|SEE 2D KS@0.2,0.2 QS@0.2,0.8|K|SEE 2D KS@0.2,0.2 QS@0.2,0.8 5H@0.3,0.2;SEE 2D KS@0.2,0.2 QS@0.2,0.8 5H@0.3,0.2 3C@0.4,0.2|GO;SEE 9C|SEE 9D;SEE 9H;SEE 8H;SEE 7H|29 P2"),
]  # fmt: skip
