"""The names of the report's first sheets and columns, which other programs may look for.

They are kept here and not in the catalogues, so that rewording a screen cannot rename one.
"""

from game import i18n
from game.i18n import N_, _

_LANGUAGES = ("es", "gl", "ca")
_NAMES = {
    N_("Pupils"): ("Alumnado", "Alumnado", "Alumnat"),
    N_("Classes"): ("Clases", "Clases", "Classes"),
    N_("Rounds"): ("Partidas", "Partidas", "Partides"),
    N_("Most missed"): ("Las más falladas", "As máis falladas", "Les més fallades"),
    N_("Class"): ("Clase", "Clase", "Classe"),
    N_("Name"): ("Nombre", "Nome", "Nom"),
    N_("Event"): ("Evento", "Evento", "Jornada"),
    N_("Division"): ("Categoría", "Categoría", "Categoria"),
    N_("Played"): ("Ha jugado", "Xogou", "Ha jugat"),
    N_("Game"): ("Juego", "Xogo", "Joc"),
    N_("Category"): ("Modalidad", "Modalidade", "Modalitat"),
    N_("Best score"): ("Mejor puntuación", "Mellor puntuación", "Millor puntuació"),
    N_("Place"): ("Puesto", "Posto", "Lloc"),
    N_("Pupils ranked"): ("Alumnado clasificado", "Alumnado clasificado", "Alumnat classificat"),
    N_("Mean percentile"): ("Percentil medio", "Percentil medio", "Percentil mitjà"),
    N_("Date"): ("Fecha", "Data", "Data"),
    N_("Mode"): ("Modo", "Modo", "Mode"),
    N_("Outcome"): ("Resultado", "Resultado", "Resultat"),
    N_("Score"): ("Puntuación", "Puntuación", "Puntuació"),
    N_("Status"): ("Estado", "Estado", "Estat"),
    N_("PC"): ("PC", "PC", "PC"),
    N_("Operation"): ("Operación", "Operación", "Operació"),
    N_("Times missed"): ("Veces fallada", "Veces fallada", "Vegades fallada"),
    N_("Pupils who missed it"): (
        "Estudiantes que la fallaron",
        "Estudantes que a fallaron",
        "Alumnes que l'han fallada",
    ),
}


def fixed(name: str) -> str:
    """From its English. A language that is not listed here has only its catalogue to go by."""
    return dict(zip(_LANGUAGES, _NAMES[name], strict=True)).get(i18n.language()) or _(name)
