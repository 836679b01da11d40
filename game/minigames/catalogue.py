"""The games on offer. A list, because a scan of the package finds nothing once it is frozen."""

from game.minigames.contract import Game
from game.minigames.duel.game import Duel
from game.minigames.mines.game import Mines
from game.minigames.words.game import Words

GAMES: list[Game] = [Duel(), Words(), Mines()]
