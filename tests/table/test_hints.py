"""Each key that a hint offers does what it says, and each refusal says what to press."""

import re

import pytest

from pegboard.settings.change import flattened
from pegboard.table.screen.text import written
from tests.support.tour import tour


def depth(table):
    return len(table.table.keeper.now.trail)


def entry(table):
    return type(table.table.keeper.now.latest.head.entry).__name__


def asks(*prompts):
    return lambda was, now: type(now.prompt).__name__ in prompts


def enters(*entries):
    return lambda was, now: (
        entry(now) in entries and now.table.keeper.now.latest.head is not was.table.keeper.now.latest.head
    )


def says(text):
    return lambda was, now: now.says(text)


def goes_back(was, now):
    return depth(now) < depth(was)


def clears_the_notice(was, now):
    return now.table.keeper.now.notice is None and now.scores == was.scores


def turns_the_page(was, now):
    return now.screen != was.screen if was.in_menu else now.table.keeper.now.page != was.table.keeper.now.page


def changes_a_rule(was, now):
    return flattened(now.table.settings) != flattened(was.table.settings)


def takes_the_claim(was, now):
    questions = asks("Hand", "Suits", "TenOrAce", "Muggins", "SeenMuggins", "AreThese", "SecondTry")
    return questions(was, now) or enters("Claim")(was, now)


def widens(was, now):
    return len(now.prompt.doubted.chosen) == len(was.prompt.doubted.chosen) + 1


def goes_on(was, now):
    if was.doubt and not was.table.keeper.now.notice:
        return now.doubt != was.doubt and now.scores == was.scores
    return clears_the_notice(was, now) if was.table.keeper.now.notice else goes_back(was, now)


# A hint's text, and what its keys must do.
PROMISES = {
    r"back|no|done": goes_back,
    r"put it back": lambda was, now: now.table.keeper.now == was.table.keeper.redo[-1],
    r"\d players|Play the board|mode|level|length": changes_a_rule,
    r"start": lambda was, now: now.phase != "start",
    r"count the hands|it is a hand": lambda was, now: now.phase == "show" or now.says("No last card?"),
    r"make it \d+": enters("Mend"),
    r"other cards": lambda was, now: now.view.scene.cards != was.view.scene.cards,
    r"next deal": enters("NextDeal"),
    r"next game": lambda was, now: now.phase == "start",
    r"check it": asks("Challenge"),
    r"peg it unchecked|show me|none": enters("Claim"),
    r"it also took the go|that is all|nobody calls it|count it for me|it is an? (ace|ten)": takes_the_claim,
    r"Heels": lambda was, now: sum(now.scores) == sum(was.scores) + 2,
    r"no card fits": enters("Go"),
    r"pegged this one too|pegged already": enters("Skip"),
    r"add the \d+ before": widens,
    r"count the crib": says("crib?"),
    r"an earlier peg|the first alone": lambda was, now: now.prompt != was.prompt and says("claim")(was, now),
    r"a wrong starter\?|wrong card\?": asks("Hand", "Pile", "Keyed", "Rekeying"),
    r"play again from there": enters("FalseGo"),
    r"go on|let it stand": goes_on,
    r"the count|more|as a list": turns_the_page,
    r"play anyway": lambda was, now: now.screen != was.screen and now.scores == was.scores,
    r"scores": says("round"),
    r"choose by suit|next": lambda was, now: now.prompt.cursor != was.prompt.cursor,
    r"throw it": lambda was, now: now.phase != "throw" or now.prompt.first,
    r"key them": says("Key the starter"),
    r"yes|choose|enter it": lambda was, now: now.prompt is not was.prompt or now.refused,
    r"back to \d.*": enters("Misdeal", "DealAgain"),
    r"back to the game|end the test": lambda was, now: not now.in_menu,
}  # fmt: skip
# These may rightly be refused: a number may not have been typed yet, and a menu's line may not apply.
MAY_BE_REFUSED = ("enter it", "choose", "yes", "back")


def screens():
    """One table for each different prompt with each different set of hints, and one for each refusal."""
    found = {}
    for table in tour("en"):
        view = table.view
        advice = view.refused and re.sub(r"\d+", "0", written(view.refused.advice, view.context.names))
        kind = view.scene.hints, advice, type(view.moment.notice or view.prompt), view.state.phase
        if kind not in found and table.table.settings.language == "en":
            found[kind] = table.fork()
    return list(found.values())


@pytest.mark.long
def test_hints_keep_their_promises_and_refusals_say_what_to_press():
    found = screens()
    check_hints([table for table in found if not table.refused and not table.view.scores_called])
    check_refusals([table.screen for table in found if table.refused])


def check_hints(tables):
    broken, kept = [], set()
    for table in tables:
        for hint in (hint for hint in table.view.scene.hints if hint.keys):
            text, now = written(hint.text, table.view.context.names), table.fork()
            for key in hint.keys:
                now.press_key(key)
            promise = next((pattern for pattern in PROMISES if re.fullmatch(pattern, text)), None)
            if promise and (text in MAY_BE_REFUSED or not now.refused) and PROMISES[promise](table, now):
                kept.add(promise)
            else:
                broken.append((text, table.screen))
    assert broken == []
    assert kept == PROMISES.keys()


def check_refusals(refusals):
    assert len(refusals) > 30
    says_how = re.compile(r"OK|UNDO|CHECK|GO|MENU|[↑↓]|\b[Kk]ey\b|button|P1|Throw")
    assert [screen for screen in refusals if not says_how.search(" ".join(screen[1:]))] == []
