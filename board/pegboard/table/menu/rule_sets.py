"""Named sets of rules. Choosing `rule_set` sets each rule of one game, and is not itself remembered."""

from pegboard.common.i18n import _
from pegboard.common.records import as_json
from pegboard.settings.change import SettingsError
from pegboard.settings.schema import Settings
from pegboard.table.game_type import Games
from pegboard.table.prompts.options import Changes, Choice, Option
from pegboard.table.screen.text import Text, joined, message

RULE_SET, HOME = "rule_set", "home"


def _sets(games: Games, name: str) -> dict[str, tuple[str, Changes]]:
    """One game's sets, each with its label and all its rules. The defaults are under the game's own name."""
    game = games[name]
    rules = as_json(game.codec.rules()).items()
    home = {f"{name}.{rule}": value for rule, value in rules if rule not in game.choices.kept_by_sets}
    return {name: (_("Home"), home)} | {
        set_name: (label, {"game": name, **home, **changes})
        for set_name, (label, changes) in game.choices.sets().items()
    }


def with_set_spelt_out(games: Games, changes: Changes) -> Changes:
    """The changes, with any `rule_set` replaced by its rules. A rule given beside it overrides the set's.

    "home" means the defaults of every game. Only a file or a flag gives it: the menu changes one game.
    """
    if RULE_SET not in changes:
        return changes
    name = str(changes[RULE_SET]).strip().lower()
    sets = {set_name: own for game in games for set_name, (_label, own) in _sets(games, game).items()}
    if name not in (*sets, HOME, ""):
        known = ", ".join([HOME, *(each for each in sets if each not in games)])
        raise SettingsError(f'{RULE_SET} = "{name[:60]}" is not known: the choices are {known}.')
    chosen = games if name == HOME else filter(None, [name])
    spelt = {rule: value for each in chosen for rule, value in sets[each].items()}
    return spelt | {rule: changes[rule] for rule in changes if rule != RULE_SET}


def rule_set_option(games: Games, settings: Settings) -> Option:
    """Its value is the set that the next game's rules match, or "" if none does."""
    name, rules = settings.game, settings.rules[settings.game]
    now = {f"{name}.{rule}": value for rule, value in as_json(rules).items()}
    sets, options = _sets(games, name), games[name].choices.options(rules)

    def differing(own: Changes) -> set[str]:
        return {rule for rule in now if own.get(rule, now[rule]) != now[rule]}

    def warning(own: Changes) -> Text:
        house_rules = differing(own) & differing(sets[name][1])
        first, *others = [it.label for it in options if it.name in house_rules] or [""]
        return first and message(_("It replaces: {rules}"), rules=joined((first, *others[:2]), ", "))

    value = next((set_name for set_name, (_label, own) in sets.items() if not differing(own)), "")
    choices = [Choice(set_name, label, warning=warning(own)) for set_name, (label, own) in sets.items()]
    if not value:
        choices.append(Choice("", _("Our own")))
    return Option(RULE_SET, _("Set of rules"), value, tuple(choices))
