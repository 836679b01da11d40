"""The link's problems, in words for a teacher."""

from pathlib import Path

from game.i18n import _
from game.link.view import Problem, ProblemKind


def explain(problem: Problem) -> str:
    about = problem.about
    match problem.kind:
        case ProblemKind.PORT_IN_USE:
            return _("Another program is using port {port}. Is Recreo open twice?", port=about)
        case ProblemKind.CANNOT_LISTEN:
            return _("Other PCs cannot connect to this one: {cause}.", cause=about.rstrip("."))
        case ProblemKind.FOLDER_AWAY:
            return _("{folder} is out of reach.", folder=about)
        case ProblemKind.FOLDER_UNWRITABLE:
            return _("Nothing can be saved in {folder}.", folder=about)
        case ProblemKind.BAD_FILE:
            return _("{file} is damaged. Its PC will write it again.", file=about)
        case ProblemKind.TOO_MANY_PCS:
            return _(
                "A folder that a desktop Windows shares serves only 20 PCs. Link the others by"
                " network, or put {folder} on a server.",
                folder=about,
            )
        case ProblemKind.OTHER_MAIN:
            return _("{pc} has taken over as the main PC. Join it from this one.", pc=about)
        case ProblemKind.UPDATE_OTHER:
            return _("{pc} has an older Recreo. Update it there.", pc=about or _("The main PC"))
        case ProblemKind.UPDATE_THIS:
            return _("{pc} has a newer Recreo. Update it on this PC.", pc=about or _("The main PC"))
        case ProblemKind.REFUSED:
            return _("{pc} sent something that Recreo cannot accept.", pc=about or _("The main PC"))


def no_main_in(folder: Path) -> str:
    return _("{folder} has nothing from the main PC. Use it there first.", folder=folder)


def put_out() -> str:
    return _("The teacher has removed this PC from the room, so the main PC does not let it in.")
