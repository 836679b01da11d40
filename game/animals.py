"""The animals that pupils play as. Each is a picture and a name, so the two always agree."""

from typing import NamedTuple

from game.i18n import N_

# A face is one number: portraits count from 0, and animals from here.
FIRST_ANIMAL = 100


class Animal(NamedTuple):
    picture: str  # in the emoji set "animals"
    name: str


# Players keep an animal's number, so the list keeps its length and its order.
# Translators: a child goes by this name all day, so it must be no insult anywhere that the
# language is spoken. That is why there is no beaver, horse, cat or mouse, and why Spanish calls
# the fox a fennec.
ANIMALS = (
    Animal("badger", N_("Badger")),
    Animal("bear", N_("Bear")),
    Animal("bison", N_("Bison")),
    Animal("otter", N_("Otter")),
    Animal("zebra", N_("Zebra")),
    Animal("crocodile", N_("Crocodile")),
    Animal("deer", N_("Reindeer")),
    Animal("eagle", N_("Eagle")),
    Animal("dolphin", N_("Dolphin")),
    Animal("dragon-face", N_("Dragon")),
    Animal("giraffe", N_("Giraffe")),
    Animal("flamingo", N_("Flamingo")),
    Animal("fox", N_("Fox")),
    Animal("hamster", N_("Hamster")),
    Animal("hedgehog", N_("Hedgehog")),
    Animal("kangaroo", N_("Kangaroo")),
    Animal("koala", N_("Koala")),
    Animal("leopard", N_("Leopard")),
    Animal("lion", N_("Lion")),
    Animal("turtle", N_("Turtle")),
    Animal("chipmunk", N_("Squirrel")),
    Animal("owl", N_("Owl")),
    Animal("panda", N_("Panda")),
    Animal("parrot", N_("Macaw")),
    Animal("phoenix-bird", N_("Phoenix")),
    Animal("penguin", N_("Penguin")),
    Animal("honeybee", N_("Bee")),
    Animal("rhinoceros", N_("Rhino")),
    Animal("sauropod", N_("Diplodocus")),
    Animal("shark", N_("Shark")),
    Animal("squid", N_("Squid")),
    Animal("swan", N_("Swan")),
    Animal("tiger-face", N_("Tiger")),
    Animal("t-rex", N_("T-Rex")),
    Animal("unicorn", N_("Unicorn")),
    Animal("wolf", N_("Wolf")),
)


def animal_of(face: int) -> Animal:
    """Look up an animal by its face number. One from a later version shows as one of ours."""
    return ANIMALS[(face - FIRST_ANIMAL) % len(ANIMALS)]
