"""The words of the page's backup panel. As in words.py, no sentence may need a plural form."""

from pegboard.common.i18n import _


def backup_words() -> dict[str, str]:
    return {
        "neverTaken": _("No backup has been taken off this board."),
        "lastTaken": _("Last backup: {when}"),
        "gamesSince": _("Games not backed up: {count}"),
        "whyBackUp": _("The board's memory card will not last for ever. Keep a backup somewhere else."),
        "backupStick": _("A built board also keeps one by itself, on any USB stick that is plugged in."),
        "restoreTitle": _("Restore a backup, or add old games"),
        "restoreNote": _(
            "Choose a backup, or a spreadsheet of games saved as CSV. You see what it would change before "
            "anything does. The file may be up to {most} MB."
        ),
        "chooseBackup": _("Choose a backup"),
        "backupTooLarge": _("That file is larger than {most} MB. Is it the right one?"),
        "sendingBackup": _("Sending the file…"),
        "readingBackup": _("Reading the file…"),
        "addingBackup": _("Adding the games…"),
        "nothingAddedYet": _("Nothing has been added yet. The file holds:"),
        "backupAdded": _("New games"),
        "backupUpdated": _("Games in a later state"),
        "backupMended": _("Whole copies of damaged games"),
        "backupUnchanged": _("Games that are here already"),
        "backupDamaged": _("Left out"),
        "backupDamagedGame": _("Game {number} of the file"),
        "backupDamagedTally": _("A tally that is not sound"),
        "backupDamagedSettings": _("The settings, which are damaged"),
        "backupCutShort": _("The file is cut short: the rest is missing."),
        "backupWrongRow": _("Row {number}: {reason}"),
        "backupPlayers": _("New players: {names}"),
        "backupSettings": _("Settings"),
        "backupKeepBoards": _("Keep this board's"),
        "backupTakeFiles": _("Take the backup's"),
        "backupResumes": _("Its game in progress goes on the board."),
        "backupKeepsOwn": _("The board keeps to its own latest game."),
        "confirmRestore": _("Add to this board"),
        "backupRestored": _("The backup is restored."),
        "backupOwnKept": _("The games are added. Where the backup differed, the board kept its own."),
        "backupNotAll": _("All that was sound is added, but some of the file was left out."),
        "backupOnlyPart": _("Only the first part is added. The file is cut short: the rest is missing."),
        "tableAdded": _("The games are added."),
    }
