"""Cribbage's rules, as the menu and the start screen offer them."""

from functools import partial
from itertools import combinations

from pegboard.common.i18n import _
from pegboard.table.prompts.options import Changes, Choice, Option, switch_option
from pegboard.table.screen.text import Text, joined, message
from pegboard_engine.cribbage.rules import Check, Rules
from pegboard_engine.seats import with_item

_LETTERS_A_LINE = 25
_GAME_POINTS = {(1, 1, 1), (1, 2, 2), (1, 2, 3), (1, 2, 4), (1, 2, 3, 4), (2, 3, 3)}


def check_choices() -> dict[Check, Choice]:
    return {
        "challenge": Choice("challenge", _("On CHECK"), _("On trust until CHECK")),
        "hands": Choice("hands", _("Hands"), _("Hands are checked")),
        "cards": Choice("cards", _("Cards"), _("Every card is keyed")),
    }


def sets() -> dict[str, tuple[str, Changes]]:
    club = {"missed": "muggins", "overclaim": "penalty", "game_points": [2, 3, 3], "tournament": True}
    pub = {"cribbage.variant": "five-card", "cribbage.players": 2, "cribbage.teams": 2}
    return {
        "club": (_("Club"), {f"cribbage.{rule}": value for rule, value in club.items()}),
        "league": (_("League"), {"cribbage.game_points": [1, 1, 1], "cribbage.match": 2}),
        "pub": (_("Pub"), pub),
    }


def start_option(rules: Rules) -> Option:
    if rules.against_board:
        return Option("cribbage.opponent", _("level"), rules.opponent, _levels())
    return Option("cribbage.check", _("mode"), rules.check, tuple(check_choices().values()))


def same_match(last: Rules, following: Rules) -> bool:
    return all(getattr(last, rule) == getattr(following, rule) for rule in ("match", "opponent", "in_legs"))


def summary(rules: Rules) -> tuple[Text, ...]:
    if rules.against_board:
        text = _("One player, to {target}")
    elif rules.variant == "five-card":
        text = _("Five-card, to {target}")
    elif rules.players == 6:
        text = _("1+3+5, 2+4+6, to {target}") if rules.teams == 2 else _("1+4, 2+5, 3+6, to {target}")
    elif rules.players == 4:
        text = _("1+3 against 2+4, to {target}")
    else:
        text = _("{players} players, to {target}")
    match = _("First to {points} legs") if rules.in_legs else _("Match: {points}")
    checked = check_choices()[rules.check].explained
    if rules.against_board:
        checked = message(_("Against the board: {level}"), level=start_option(rules).chosen.label)
    applies = {
        _("Lowball"): rules.lowball,
        _("Learner"): bool(rules.learners),
        _("Muggins"): rules.missed == "muggins",
        _("Missed are given"): rules.missed == "given" and not rules.lowball,
        _("Penalty"): rules.overclaim == "penalty",
        match.format(points=rules.match): rules.match > 0,
        _("Stinkhole"): rules.stinkhole,
    }
    house_rules = [rule for rule in applies if applies[rule]]
    while len(", ".join(house_rules)) > _LETTERS_A_LINE:
        # What is dropped shows elsewhere: the match on the win screen, and the others when they apply.
        house_rules.pop()
    lines = message(text, players=rules.players, target=rules.goal), checked, ", ".join(house_rules)
    return tuple(filter(None, lines))


def options(rules: Rules) -> list[Option]:
    checks = tuple(check_choices().values())
    teams = Choice(2, 2, _("Two teams of three")), Choice(3, 3, _("Three teams of two"))
    targets = Choice(None, _("Usual"), _("121, five-card 61")), *_numbers({61, 91, 121, 181, 241, rules.goal})
    matches = Choice(0, _("No end"), _("Points just add up")), *_numbers({2, 3, 5, 7, rules.match} - {0})
    variants = Choice("six-card", _("Six-card")), Choice("five-card", _("Five-card"))
    missed = (
        Choice("lost", _("Lost"), _("They are lost")),
        Choice("muggins", _("Muggins"), _("Muggins takes them")),
        Choice("given", _("Given"), _("They are given")),
    )
    over = (
        Choice("corrected", _("Corrected"), _("Only corrected")),
        Choice("penalty", _("Penalty"), _("Opponents peg them")),
    )
    earned = tuple(
        Choice(points, joined(points, "-")) for points in sorted({*_GAME_POINTS, rules.game_points})
    )
    return [
        players(rules),
        Option(
            "cribbage.opponent", _("Play the board"), rules.opponent, (Choice("none", _("No")), *_levels())
        ),
        *([] if rules.against_board else [Option("cribbage.check", _("Checking"), rules.check, checks)]),
        *([Option("cribbage.teams", _("Teams"), rules.teams, teams)] if rules.players == 6 else []),
        Option("cribbage.target", _("Play to"), rules.target, targets, int),
        Option("cribbage.match", _("Match to"), rules.match, matches, int),
        Option("cribbage.variant", _("Dealt"), rules.variant, variants),
        *([] if rules.lowball else [Option("cribbage.missed", _("Missed points"), rules.missed, missed)]),
        Option("cribbage.overclaim", _("Over-claims"), rules.overclaim, over),
        _learners(rules),
        *(_head_start(rules, side) for side in range(rules.side_count)),
        Option("cribbage.game_points", _("Win, skunks"), rules.game_points, earned),
        switch_option("cribbage.stinkhole", _("Stinkhole"), rules.stinkhole),
        switch_option("cribbage.tournament", _("Tournament rules"), rules.tournament),
        switch_option("cribbage.lowball", _("Lowball"), rules.lowball),
    ]


def _numbers(numbers: set[int]) -> list[Choice]:
    return [Choice(number, str(number)) for number in sorted(numbers)]


def players(rules: Rules) -> Option:
    """One player is not a rule of its own: `with_dependents` makes it a game for two against the board."""
    alone = [Choice(1, "1", _("Play the board"))] if rules.variant == "six-card" and not rules.lowball else []
    # Six is offered to a league, and to a table that has grown to four.
    sizes = [size for size in rules.dealing.players if size < 6 or rules.in_legs or rules.players >= 4]
    choices = (*alone, *(Choice(size, size) for size in sizes if size != 3 or not rules.lowball))
    return Option("cribbage.players", _("Players"), 1 if rules.against_board else rules.players, choices)


def _levels() -> tuple[Choice, ...]:
    return Choice("easy", _("Easy")), Choice("fair", _("Fair")), Choice("expert", _("Expert"))


def _learners(rules: Rules) -> Option:
    seats = range(1, 2 if rules.against_board else rules.players + 1)
    most = 1 if rules.players == 6 else len(seats)
    usual = [chosen for count in range(most + 1) for chosen in combinations(seats, count)]
    choices = tuple(
        Choice(chosen, joined(chosen), message(_("Player {number}"), number=joined(chosen, ", ")))
        if chosen
        else Choice(chosen, _("None"))
        for chosen in dict.fromkeys([*usual, rules.learners])
    )
    return Option("cribbage.learners", _("Learners"), rules.learners, choices)


def _head_start(rules: Rules, side: int) -> Option:
    starts = (rules.head_start + (0,) * rules.side_count)[: rules.side_count]
    with_start = partial(with_item, starts, side)
    usual = [points for points in (0, 5, 10, 15, 20, 30) if points + rules.three_for_last < rules.goal]
    choices = tuple(Choice(with_start(points), str(points)) for points in sorted({*usual, starts[side]}))
    label = message(_("{button} starts on"), button=f"P{side + 1}")
    return Option("cribbage.head_start", label, starts, choices, with_start)


def with_dependents(rules: Rules, changes: Changes) -> Changes:
    """Five-card and the board need two players. With fewer seats, spare head starts and learners go."""
    if changes.keys() == {"cribbage.players"}:
        if changes["cribbage.players"] == 1:
            changes = {"cribbage.opponent": rules.opponent if rules.against_board else "fair"}
        elif rules.against_board:
            changes = {"cribbage.opponent": "none", **changes}
    if changes.get("cribbage.opponent", "none") != "none":
        changes = {"cribbage.players": 2, "cribbage.variant": "six-card", **changes}
    if changes.get("cribbage.variant") == "five-card":
        changes = {"cribbage.players": 2, **changes}
    if changes.get("cribbage.players", 6) != 6 and rules.teams != 2:
        changes = {"cribbage.teams": 2, **changes}
    players = changes.get("cribbage.players", rules.players)
    teams = changes.get("cribbage.teams", rules.teams)
    if 3 not in (players, teams) and len(rules.head_start) > 2:
        changes = {"cribbage.head_start": rules.head_start[:2], **changes}
    if isinstance(players, int) and max(rules.learners, default=0) > players:
        changes = {"cribbage.learners": [seat for seat in rules.learners if seat <= players], **changes}
    return changes
