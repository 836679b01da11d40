"""What a player's recent answers tell a teacher: their pace, and what is learnt or missed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from game.decks.card_deck import CardDeck, is_card
from game.decks.deck import Deck
from game.decks.skill import Skill
from game.minigames.duel.rules.answering import SavedAnswer
from game.minigames.duel.rules.curriculum import LEVEL_DECKS, describe_fact
from game.minigames.duel.rules.detail import ahead_in, from_detail
from game.minigames.duel.rules.tutor.mastery import PASS_SHARE, Mastery
from game.minigames.duel.rules.tutor.standing import standing_of
from game.minigames.values import PRACTICE, Learner, Learning, Tally, Topic

SHORTEST_MS, LONGEST_MS = 300, 30_000  # of one answer: a child may be called away
WRONG_CARD_MS = 15_000  # at least, or quick guessing among options would look like progress
STUCK_AFTER = 3  # rounds running in which a question was missed
LATEST, FEWEST = 10, 8  # answers, by which a whole deck is judged

Asked = tuple[Deck, str]  # a question by its key or, with "", the whole deck


def learning_of(
    learner: Learner, work: Sequence[Deck], find: Callable[[str], Deck | None], since: str
) -> Learning:
    """Mistakes count only if they were still being made on day `since`."""
    tallies: dict[Topic, dict[str, Tally]] = defaultdict(dict)
    marks: dict[Asked, list[bool]] = defaultdict(list)  # oldest first
    lately: dict[Asked, None] = {}
    mastery = Mastery(learner._replace(rounds=()))  # only answers to set work are added
    facts = {key for deck in work if isinstance(deck, Skill) and deck.facts for key in deck.keys}
    for past in reversed(learner.rounds):
        options, detail = past.options, past.result.detail
        level = LEVEL_DECKS.get(options.get("level") or options.get("deck", ""))
        way = (past.mode == PRACTICE, detail.get("company") == "pair")
        ahead = ahead_in(detail)
        for number, mark, took_ms in _first_answers(from_detail(detail)):
            if not (deck := find(mark.skill) if mark.skill else level):
                continue
            if deck in work or mark.key in facts:
                mastery.add(mark, took_ms, ahead=number in ahead)
            days = tallies[deck, (mark.key if deck.facts else "", way)]
            asked, right, ms = days.get(past.day, (0, 0, 0))
            days[past.day] = (asked + 1, right + mark.right, ms + took_ms)
            if number not in ahead:
                marks[deck, mark.key].append(mark.right)
                marks[deck, ""].append(mark.right)
                if not mark.right and past.day >= since:
                    lately[deck, mark.key] = lately[deck, ""] = None
        mastery.round += 1
    missed = [(deck, key) for deck, key in lately if key and not marks[deck, key][-1]]
    missed.sort(key=lambda each: -marks[each].count(False))
    stuck = [each for each in missed if marks[each][-STUCK_AFTER:].count(False) == STUCK_AFTER]
    stuck += [(deck, key) for deck, key in lately if not key and _mostly_wrong(marks[deck, key])]
    got = {deck.id for deck in work if _has_got(mastery, deck)}
    return Learning(tallies, got, _in_words(stuck), _in_words(missed))


def _first_answers(marks: Iterable[SavedAnswer]) -> Iterator[tuple[int, SavedAnswer, int]]:
    """Yield each question's first answer, with its index and duration. Repeats are skipped."""
    seen, began = set(), 0
    for number, mark in enumerate(marks):
        if mark.key not in seen:
            seen.add(mark.key)
            least = WRONG_CARD_MS if not mark.right and is_card(mark.key) else SHORTEST_MS
            yield number, mark, min(max(mark.at_ms - began, least), LONGEST_MS)
        began = mark.at_ms


def _mostly_wrong(marks: Sequence[bool]) -> bool:
    latest = marks[-LATEST:]
    return len(latest) >= FEWEST and 2 * sum(latest) < len(latest)


def _has_got(mastery: Mastery, deck: Deck) -> bool:
    if isinstance(deck, Skill):
        return mastery.share(deck) >= 1
    return standing_of(mastery, deck).right >= PASS_SHARE


def _in_words(questions: Iterable[Asked]) -> list[str]:
    """Name each question for a teacher, leaving out cards that were since changed or deleted."""
    words = []
    for deck, key in questions:
        if not key or (isinstance(deck, Skill) and not deck.facts):
            words.append(deck.name)
        elif not isinstance(deck, CardDeck):
            words.append(describe_fact(key))
        elif key in deck:
            words.append(" ".join(deck.cards[key].prompt.split()))
    return list(dict.fromkeys(words))
