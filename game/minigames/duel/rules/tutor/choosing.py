"""Chooses a Practice round's questions, each after seeing how the last one went.

It aims at two or three mistakes in twenty. While that budget allows another mistake, it asks the
skill being learnt. Otherwise it asks what the player has already answered correctly.
"""

import random
from collections.abc import Sequence

from game.decks.card_deck import is_card
from game.decks.deck import Deck
from game.decks.question import Question
from game.decks.skill import Skill
from game.decks.skills.catalogue import BY_ID, PATH, PLACE
from game.minigames.duel.rules.answering import Answer
from game.minigames.duel.rules.curriculum import deck_with
from game.minigames.duel.rules.tutor import review
from game.minigames.duel.rules.tutor.mastery import Mastery
from game.minigames.duel.rules.tutor.placement import place_for_age

LENGTH = 20
MOST_MISTAKES = 4
# The expected mistakes for each question still to come, and for each miss that will be repeated
SLIPS, MISSED_AGAIN = 0.08, 0.2
COMES_BACK_AFTER = 3  # questions
MOST_ROUNDS_MISSED = 3  # a question missed in more rounds waits until the path reaches it
MOST_NEW_FACTS = 4
CHALLENGE_FROM = 12  # with no mistake by then, questions come from further along the path
REVIEWED = 14  # skills behind the player's own, so that nobody is asked what is years too easy
CLIMB = 2  # skills: the most that a right answer moves a new player on


class Tutor:
    """The tutor in one round. With a `chosen` deck it keeps to that, and otherwise to the path.

    `set_by_teacher` holds facts' keys and skills' ids, which come first.
    """

    def __init__(
        self,
        mastery: Mastery,
        chosen: Deck | None,
        rng: random.Random,
        set_by_teacher: Sequence[str] = (),
    ) -> None:
        self.mastery, self.chosen, self.rng = mastery, chosen, rng
        self.answers: list[Answer] = []
        self.place = mastery.place()
        self._from_teacher = self._questions_for(set_by_teacher)
        self._old_misses = self._due_misses()
        self._again: list[tuple[int, Question]] = []  # this round's misses, and when each is due
        self._last_asked: dict[str, int] = {}
        self._new_facts = 0
        self._shown: set[str] = set()  # the skills that have had their example
        self._dealt: list[Question] = []  # what is left of a chosen deck's deal
        self._reach = max(0, place_for_age(mastery.age_band) - CLIMB)  # in placing
        if mastery.path_answers:
            self._reach = self.place

    @property
    def mistakes(self) -> int:
        return sum(not answer.right for answer in self.answers)

    def is_ahead(self, question: Question) -> bool:
        """Whether it comes from further along the path than the player has got."""
        return self.chosen is None and PLACE.get(question.skill, 0) > self.place

    def is_challenge(self, question: Question) -> bool:
        return not self.mastery.placing and self.is_ahead(question) and not self.mistakes

    def add(self, answer: Answer, took_ms: int) -> None:
        question, mastery = answer.question, self.mastery
        skill = BY_ID.get(question.skill)
        is_new = bool(skill and skill.facts) and question.key not in mastery.recalls
        quick = mastery.add(answer.mark, took_ms, ahead=self.is_ahead(question))
        mastery.path_answers += self.chosen is None
        self._new_facts += is_new and not quick
        self._last_asked[question.key] = len(self.answers)
        self.answers.append(answer)
        self.place = mastery.place()
        times_asked = sum(each.question.key == question.key for each in self.answers)
        if answer.right:
            self._reach = max(self._reach, PLACE.get(question.skill, 0) + CLIMB)
        elif not self.is_ahead(question) and times_asked < review.MOST_TIMES:
            self._again.append((len(self.answers) + COMES_BACK_AFTER, question))

    def next_question(self) -> Question:
        done, chosen = len(self.answers), self.chosen
        to_come = SLIPS * (LENGTH - done) + MISSED_AGAIN * len(self._again)
        room = MOST_MISTAKES - self.mistakes - to_come
        taught = chosen or PATH[self.place]
        has_facts = isinstance(taught, Skill) and taught.facts
        has_room = room >= (1 if has_facts else 1.75)  # one miss of a method often brings another
        if self._from_teacher:
            return self._from_teacher.pop()
        if question := self._missed_question(has_room=has_room):
            return question
        if chosen is None and self.mastery.placing:
            return self._placement_question()
        if chosen is not None and not has_facts:
            return self._next_dealt(chosen)
        further = () if chosen or self.mistakes else PATH[self.place + 1 :]
        if further and done >= CHALLENGE_FROM:
            return self._any_question(further[min(done - CHALLENGE_FROM, len(further) - 1)])
        behind = PATH[max(0, self.place - REVIEWED) : self.place + 1]
        skills = [chosen] if isinstance(chosen, Skill) else behind
        # Every fourth question, so that what is new never crowds out what is due
        is_for_review = done % 4 == 2 or (not chosen and self.mastery.has_finished)
        if has_room and not is_for_review and (question := self._new_question(skills[-1])):
            return question
        asked = [answer.question for answer in self.answers]
        most_risk = max(room / 2, 1.5 * review.SLIP)
        found = review.choose(self.mastery, skills, asked, most_risk, self.rng)
        if found is None:
            return self._any_question(skills[0], easy=True)
        return (
            found.skill.question(found.key, self.rng)
            if found.key
            else self._any_question(found.skill)
        )

    def example_before(self, question: Question) -> Question | None:
        """Another question to see worked out first, if this one begins a skill that is new."""
        skill, mastery = BY_ID.get(question.skill), self.mastery
        being_taught = self.chosen or (None if mastery.placing else PATH[self.place])
        if not skill or skill is not being_taught or skill.id in self._shown:
            return None
        if any(mastery.results.get(skill.id, ())):
            return None
        self._shown.add(skill.id)
        example = skill.spare(question, [question], self.rng)
        self._last_asked[example.key] = len(self.answers)
        return example

    # What must be asked

    def _questions_for(self, set_by_teacher: Sequence[str]) -> list[Question]:
        questions = []
        for name in dict.fromkeys(set_by_teacher):
            if name in BY_ID:
                questions += BY_ID[name].deal(self.rng)[:3]
            elif deck := deck_with(name):
                questions.append(deck.question(name, self.rng))
        return self.rng.sample(questions, len(questions))

    def _due_misses(self) -> list[Question]:
        """The misses of earlier rounds to ask again, with the most recent last."""
        taught = self.chosen or PATH[self.place]
        set_already = {question.key for question in self._from_teacher}
        misses = sorted(self.mastery.missed.items(), key=lambda pair: pair[1].round)
        misses = [(key, miss) for key, miss in misses if not is_card(key)]
        due = []
        for key, miss in misses[-2 * LENGTH :]:
            if key in taught:
                due.append((taught, key))
            elif not self.chosen and miss.rounds <= MOST_ROUNDS_MISSED and (deck := deck_with(key)):
                due.append((deck, key))
        return [deck.question(key, self.rng) for deck, key in due if key not in set_already]

    def _missed_question(self, *, has_room: bool) -> Question | None:
        """A miss of this round that is due again, or an older one if the mistake budget allows."""
        done = len(self.answers)
        for due_at, question in self._again:
            # A fact that has just been shown is seldom missed again, but a method often is.
            is_fact = question.key in self.mastery.recalls
            if due_at <= done and (is_fact or self.mistakes < MOST_MISTAKES - 1):
                self._again.remove((due_at, question))
                return question
        self._old_misses = [each for each in self._old_misses if each.key not in self._last_asked]
        return self._old_misses.pop() if self._old_misses and has_room and done % 2 else None

    # Choosing

    def _placement_question(self) -> Question:
        """Ask at the player's estimated place. Two easier questions follow each mistake."""
        if all(answer.right for answer in self.answers[-2:]):
            return self._any_question(PATH[min(self.place, self._reach)], easy=not self.answers)
        return self._any_question(PATH[max(0, self.place - self.rng.randint(2, 5))], easy=True)

    def _next_dealt(self, deck: Deck) -> Question:
        self._dealt = self._dealt or deck.deal(self.rng)
        fresh = (each for each in self._dealt if each.key not in self._last_asked)
        question = next(fresh, self._dealt[0])
        self._dealt.remove(question)
        return question

    def _new_question(self, skill: Skill) -> Question | None:
        if not skill.facts:
            return self._any_question(skill)
        recalls, missed = self.mastery.recalls, self.mastery.missed
        fresh = [key for key in skill.keys if key not in self._last_asked]
        shaky = [
            key for key in fresh if key in missed or (key in recalls and not recalls[key].right)
        ]
        unseen = [key for key in fresh if key not in recalls]
        if shaky:
            return skill.question(shaky[0], self.rng)
        if not unseen or (self._new_facts >= MOST_NEW_FACTS and self.mistakes):
            return None
        # The easiest first, but a run of right answers soon reaches the hard ones.
        results = self.mastery.results.get(skill.id, [])[-5:]
        run = results[::-1].index(False) if False in results else len(results)
        return skill.question(self.rng.choice(unseen[: 1 + len(unseen) * run // 5]), self.rng)

    def _any_question(self, skill: Skill, *, easy: bool = False) -> Question:
        """One that has not been asked in this round, or else the one asked longest ago."""
        pool = skill.pools[0] if easy else self.rng.choice(skill.pools)
        fresh = [key for key in pool if key not in self._last_asked]
        if easy and skill.facts:
            fresh = fresh[: 1 + len(fresh) // 3]
        key = self.rng.choice(fresh) if fresh else min(pool, key=self._last_asked.__getitem__)
        return skill.question(key, self.rng)
