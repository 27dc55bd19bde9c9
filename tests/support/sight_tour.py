"""The tour's routes to the screens of play by sight. Each bar is a stop, and each semicolon a new line."""
# ruff: noqa: E501

from tests.support.seeing import laid

FAR = {"target": 999, "head_start": [900, 900]}
REFEREE = FAR | {"check": "cards"}
WATCHED = FAR | {"check": "challenge"}
DEAL = "5D@.5,.5 4H@.3,.2 7H@.3,.8 6C@.36,.2 7S@.36,.8 2D@.42,.8 9S@.42,.2 8C@.48,.8 KD@.48,.2"
"""Ann deals. She is due 1 and 8, and 6 for her crib. Bo is due 1 and 9."""
CRIB = "JC@.7,.8 3S@.76,.8 3D@.82,.8 9H@.88,.8"
MISSED = DEAL.replace(" 7H@.3,.8", "")
ROWS = "2D@.5,.5 KS@.2,.2 QS@.2,.8"
ROUTES = [
    (WATCHED, f"SEE|P1|{laid(DEAL)}1 P1 1 P2 8 P2 8 P1;SEE {DEAL} {CRIB}|OK|29 P1|UNDO 1 P1;SEE|OK"),
    (WATCHED | {"missed": "muggins"}, f"P1;{laid(DEAL)}1 P1 1 P2 9 P2 6 P1;SEE {DEAL} {CRIB};6 P1;SEE|OK"),
    (WATCHED, f"P1;{laid(MISSED)}1 P1 1 P2 9 P2 8 P1;SEE {MISSED} {CRIB};8 P1|OK"),
    (WATCHED, f"P1;{laid(DEAL)}1 P1 1 P2 9 P2 6 P1;SEE {DEAL} {CRIB[:-10]};2 P1;SEE|OK"),
    (WATCHED | {"head_start": [900, 997]}, f"P1;{laid('5D 4H')}2 P2|OK"),
    (FAR, f"P1;SEE 5D@.5,.5;1 P1 OK;SEE {DEAL};9 P2|DOWN"),
    (REFEREE, f"P1;SEE JD|SEE JD 5H|UNDO UNDO;SEE;{laid(ROWS + ' 5H@.3,.2')}SEE {ROWS};SEE {ROWS} 6H@.3,.2|OK"),
    (REFEREE, f"P1;{laid('2D@.5,.5 KS@.2,.2 QS@.2,.8 2H@.3,.2')}GO;SEE 2D@.5,.5 AS@.2,.2 QS@.2,.8 2H@.3,.2|OK"),
    (REFEREE, f"P1;{laid(ROWS)}SEE {ROWS.replace('2D', 'JD')}|OK"),
    (FAR, "P1;SEE JD|1 P1 OK 29 P2|SEE JD TH TC|SEE JD TH TC TS QS KS|SEE JD TH TC TS QS|CHECK|5 2 3 4 6|OK"),
    (FAR, "P1 1 P1 OK;SEE 5D 4H 6C 9S KD;8 P2|5|OK|OK 12 P1 7|7 8 2"),
    (FAR, "P1;SEE 5D;1 P1 OK;SEE 5D 4H 6C 9S KD;9 P2 UNDO 9 P2|5"),
    (FAR | {"missed": "muggins", "players": 4}, "P1;SEE TD;1 P1 OK;SEE TD TH TC 5D 5S;12 P2|2|P1"),
    (FAR | {"check": "challenge"}, "P1 2 P2;SEE JD|12 P2 CHECK 1|SEE JD 4H 6C 9S KD"),
    (REFEREE, "P1;SEE|SEE 2D|SEE 2D KS@0.2,0.2 QS@0.2,0.8|K|SEE 2D KS@0.2,0.2 QS@0.2,0.8 5H@0.3,0.2;SEE 2D KS@0.2,0.2 QS@0.2,0.8 5H@0.3,0.2 3C@0.4,0.2|GO;SEE 9C|SEE 9D;SEE 9H;SEE 8H;SEE 7H|29 P2"),
]  # fmt: skip
