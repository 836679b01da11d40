"""The least pygame-ce program that shows a screen. built.py builds it as Recreo is built."""

import os
import time

os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "0"
import pygame

pygame.display.init()
window = pygame.Window("bare", fullscreen_desktop=True)
kinds = {pygame.WINDOWEXPOSED}
while pygame.QUIT not in kinds:
    if kinds:
        window.get_surface().fill("white")
        window.flip()
    time.sleep(1 / 60)
    kinds = {event.type for event in pygame.event.get()}
