"""What a built program could lack unnoticed, because it is loaded only on meeting its case."""

import io

import pygame

from game.reports.logo_file import as_logo
from game.selfcheck.driver import expect
from game.ui import emoji, typeface


def check() -> None:
    import zmq

    expect(zmq.has("curve") and zmq.curve_keypair(), "encryption for linked PCs")
    fox = emoji.render("animals/fox", 64)
    expect(fox.get_bounding_rect().width > 32, "a picture drawn from SVG")
    logo = io.BytesIO()
    pygame.image.save(fox, logo, "logo.jpg")
    expect(as_logo(logo.getvalue()), "a JPEG to become the school's logo")
    logo.seek(0)
    expect(pygame.image.load(logo, "logo.jpg").size == fox.size, "a JPEG to load")
    name = pygame.image.load(io.BytesIO(typeface.name_as_png("محمد")))
    shapes = pygame.mask.from_surface(name).connected_components()
    expect(len(shapes) == 1, "the letters of an Arabic name to join")
