"""Rude words are refused, and real names are not."""

import pytest

from game.files.word_lists.dictionary import accepted
from game.i18n import LANGUAGES
from game.school.rules.profanity import rude_guess, rude_name

NAMES = """
Montserrat Penélope Mónica Concha Conchita Cassandra Hancock Scunthorpe computadora leche pato cono
Kike Fanny Jodi McCullough Dickens Hitchcock Yamashita Harshit Penedo Penedès Maricarmen Maricruz
Lucía Sofía Martina María Julia Paula Valeria Emma Daniela Carla Alba Noa Hugo Mateo Martín Lucas
Leo Daniel Alejandro Pablo Manuel Álvaro Adrián Tito Pepe Pepito Lupita Agapito Analía Anabel Íñigo
Begoña Toño García Rodríguez González Fernández López Martínez Sánchez Pérez Gómez Ruiz Díaz Moreno
Muñoz Romero Alonso Gutiérrez Navarro Torres Cabrera Zorrilla Vergara Pedrosa Moro Peña Conde Cano
Uxía Antía Iria Sabela Aldara Xiana Noela Catuxa Icía Brais Anxo Xoán Iago Roi Breogán Xurxo Antón
Carballo Caramés Pena Piñeiro Otero Varela Seoane Souto Rial Lourido Fandiño Feijóo Castro Pereira
Laia Mireia Núria Meritxell Aina Ona Queralt Arlet Jordi Pol Pau Arnau Oriol Quim Biel Roc Nil Marc
Puig Vila Ferrer Serra Soler Pujol Coll Cullell Font Roca Casals Titus Llach Colomer Canals Massana
Olivia Amelia Isla Poppy Grace Jessica Penny Cass Oliver George Noah Arthur Harry Oscar Nigel Spike
Smith Jones Taylor Brown Williams Peacock Cummings Sexton Essex Sussex Cox Bass Glass Draper Hooker
Mohamed Ahmed Youssef Omar Hassan Yassin Nassim Bassam Anas Anass Ayoub Bilal Hamza Rashid Nasser
Fátima Aisha Salma Nour Nazira Nazim Assia Wissal Khadija Manal Hanan Douae Assad Benali Haddad
Andrei Mihai Ionuț Ștefan Cosmin Răzvan Nicolae Vasile Ioana Andreea Mădălina Raluca Anca Ilinca
Popescu Ionescu Popa Niculescu Dumitru Stoica Constantin Munteanu Diaconu Cojocaru Nicula Ciobanu
Wang Li Zhang Liu Chen Yang Huang Zhao Wu Zhou Xu Sun Dong Peng Wei Fang Jing Shi Ting Xinyi Yuxuan
Butt Cuca Chucha Tula Wiener Mensah Fartun Pooja Poonam Pijuan Cerón Pinchas Chinguel Orton Simpson
Bonner Cipolla Conny Tognazzi
"""
FULL_NAMES = """
Ana L.|Ana L|Anna Ll.|Ana López|Mari Conde|Pol Lara|Pep Utah|Ana1|Pol14|Pol 1A|Leo 455|Gato Negro|
El Assad|Shi Ting|Wan Kai|J. R. R.|Los Pumas|SuperNova|caça|王芳|محمد|🙂|
"""
RUDE = """
puta|PUTA|pÚtä|p u t a|p.u.t.a|pu ta|put a|p-u_t*a|puuuuta|put4|pu7@|ｐｕｔａ|pu\u200bta|m13rd4|
hijodeputa|hijadeputa|AnaPuta|pepepene|p3n3|pene69|caraculo|juanculo|cu1o|c0ñ0|con\u0303o|po11a|
gilipollas|Maricón|sudaca|micaca|carallo|c a r a l l o|cona|fodete|merda|collons|fill de puta|cony|
fuck|f u c k e r|fuuuck you|sh1t|$h!t|b1tch|a55|bigass|AssMan|a n a l|n1gg3r|Hitler|nazi88|pepenazi|
Ana p u t a|s u p e r p u t a|Penélope puta|computaputa|
cerote|Cerot3|culera|pija|huevón|pelotudo|culiao|pinche|poop|Butt Head|p00py|fartface|loser|booger
"""


def split(cases):
    return [case.strip() for case in cases.split("|")]


def test_real_names_pass_in_any_case():
    names = NAMES.split() + split(FULL_NAMES)
    spellings = [spelt for name in names for spelt in (name, name.lower(), name.upper())]
    assert [name for name in spellings if rude_name(name)] == []


def test_real_names_pass_with_an_initial_or_a_number():
    ends = (" A.", " L.", " O.", " S.", "1", "8", "14", "2015", " 1A")
    assert [name + end for name in NAMES.split() for end in ends if rude_name(name + end)] == []


@pytest.mark.parametrize("nickname", split(RUDE))
def test_a_rude_nickname_is_seen_through_its_disguise(nickname):
    assert rude_name(nickname)


@pytest.mark.parametrize("language", LANGUAGES)
def test_few_ordinary_words_are_taken_for_rude_nicknames(language):
    words = accepted(language, 5)
    assert sum(map(rude_name, words)) < len(words) / 400


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "word",
    [
        "fuck",
        "PUTAS",
        "coño",
        "cabrón",
        "merda",
        "cony",
        "tits",
        "cerote",
        "culera",
        "pija",
        "poop",
    ],
)
def test_a_rude_guess_is_refused_whatever_the_language(word, language):
    assert rude_guess(word, language)


@pytest.mark.parametrize(
    ("word", "innocent_in", "rude_in"),
    [("folla", "gl", "es"), ("rape", "es", "en"), ("negro", "es", "en"), ("retard", "ca", "en")],
)
def test_a_guess_may_be_innocent_in_the_language_being_played(word, innocent_in, rude_in):
    assert not rude_guess(word, innocent_in)
    assert rude_guess(word, rude_in)


@pytest.mark.parametrize("word", ["leche", "pato", "cono", "class", "grape", "canal"])
def test_only_a_whole_word_is_a_rude_guess(word):
    assert not any(rude_guess(word, language) for language in LANGUAGES)
