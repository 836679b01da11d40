"""Runs the real `recreo`, and after each frame writes what is on screen to a file.

It only looks: every key still comes from the X server. Usage: watched.py FILE [arguments]
"""

import json
import sys
from collections import Counter
from pathlib import Path

import pygame

from game.cli.main import main
from game.engine.app import App
from game.minigames.contract import Round
from game.minigames.duel.card import CardRound
from game.minigames.mines.round import MinesRound
from game.minigames.words.round import WordRound
from game.selfcheck.bots import keys_for, safe_cells
from game.ui.widgets import Field

FILE = Path(sys.argv[1])
real_frame = App.frame
counts = Counter()


def about_round(game):
    facts = {"over": game.over, "ms": game.elapsed_ms}
    if isinstance(game, CardRound):
        facts |= {"answer": game.question and int(keys_for(game.question)), "typed": game.typed}
        facts |= {"given": [int(answer.given) for answer in game.race.answers]}
    elif isinstance(game, WordRound):
        facts |= {"answer": game.puzzle.letters, "typed": game.typed}
    elif isinstance(game, MinesRound):
        facts |= {"cursor": game.cursor, "safe": safe_cells(game) if game.begun else [game.cursor]}
    return facts


def frame(app, events, elapsed_ms):
    real_frame(app, events, elapsed_ms)
    top, scale = app.top, app.top.view.scale
    counts.update(e.type for e in events if getattr(e, "key", None) == pygame.K_F9)
    facts = {
        "screen": type(top).__name__,
        "age": top.age,
        "marks": counts[pygame.KEYUP],
        "busy": app.worker.busy,
        "size": app.display.surface.size,
        "focused": bool(pygame.key.get_focused()),
        "kiosk": app.supervisor.arcade.kiosk,
        "sound": bool(pygame.mixer and pygame.mixer.get_init()),
        "muted": app.sound.muted,
        "fields": {w.name: w.typed.text for w in top.visible_widgets() if isinstance(w, Field)},
        "problem": getattr(top, "problem", ""),
        "racers": len(getattr(top, "racers", ())),
        "buttons": {w.name: [at * scale for at in w.box.centre] for w in top.visible_widgets()},
    }
    for scene in app.stack:
        if isinstance(scene, Round):
            facts |= about_round(scene)
    draft = FILE.with_suffix(".draft")
    draft.write_text(json.dumps(facts))
    draft.replace(FILE)


App.frame = frame
sys.exit(main(sys.argv[2:]))
