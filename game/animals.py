"""The animals that pupils play as. Each is a picture and a name, so the two always agree."""

from typing import NamedTuple

from game.i18n import N_

# A face is one number: portraits count from 0, and animals from here.
FIRST_ANIMAL = 100


class Animal(NamedTuple):
    picture: str  # in the emoji set "animals"
    name: str


# Players keep an animal's number, so add only at the end.
# Translators: every animal is masculine in Spanish, Galician and Catalan, so that one form of
# each adjective fits them all.
ANIMALS = (
    Animal("badger", N_("Badger")),
    Animal("bear", N_("Bear")),
    Animal("bison", N_("Bison")),
    Animal("cat-face", N_("Cat")),
    Animal("crab", N_("Crab")),
    Animal("crocodile", N_("Crocodile")),
    Animal("deer", N_("Deer")),
    Animal("dodo", N_("Dodo")),
    Animal("dolphin", N_("Dolphin")),
    Animal("dragon-face", N_("Dragon")),
    Animal("elephant", N_("Elephant")),
    Animal("flamingo", N_("Flamingo")),
    Animal("fox", N_("Fox")),
    Animal("hamster", N_("Hamster")),
    Animal("hedgehog", N_("Hedgehog")),
    Animal("kangaroo", N_("Kangaroo")),
    Animal("koala", N_("Koala")),
    Animal("leopard", N_("Leopard")),
    Animal("lion", N_("Lion")),
    Animal("mammoth", N_("Mammoth")),
    Animal("mouse-face", N_("Mouse")),
    Animal("owl", N_("Owl")),
    Animal("panda", N_("Panda")),
    Animal("parrot", N_("Parrot")),
    Animal("peacock", N_("Peacock")),
    Animal("penguin", N_("Penguin")),
    Animal("raccoon", N_("Raccoon")),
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
    """One that a later version added shows as one of ours."""
    return ANIMALS[(face - FIRST_ANIMAL) % len(ANIMALS)]
