"""Maximal Marginal Relevance over units that stand alone, for all the threads of a batch at once.

A unit is a sentence, alone or with the one before it, and all that `Units` ties to those. The
direct answer is taken first, then each further point that is worth its words and its risks. If the
user has set a limit, detail follows while there is room.
"""

from typing import NamedTuple

import numpy as np

from cqa_models.arrays import Floats, Ints, Mask, opens_run, owners_of, runs_of, starts_of
from cqa_models.batch import Batch
from cqa_models.salience.judged import Judged
from cqa_models.salience.redundancy import Redundancy
from cqa_models.salience.units import Units
from cqa_models.salience.wording import CLASS
from cqa_models.settings import BRIEF_WORDS, Settings


class Costs(NamedTuple):
    """What counts against a unit, on the scale of `value`: all of a thread's points make 1.

    Attributes:
        pick, word: For being there at all, and for each of its words.
        noise: Times the chance, for each sentence, that it is noise.
        leaning: Times the chance that it starts by leaning on something that is not shown.
    """

    pick: float
    word: float
    noise: float
    leaning: float

    def of(self, words: Ints, noise: Ints) -> Floats:
        """The cost of that many words and that much noise, which is in millionths."""
        return self.pick + self.word * words + self.noise * noise / _ONE


POINTS, DETAIL = Costs(0.035, 0.0012, 0.55, 0.65), Costs(0.1, 0.0, 0.3, 0.2)
# How much of their value a unit's other sentences add. They often make the main one's point.
OTHERS = 0.35
# For the first pick: what opening with a point is worth, and what it costs to be cut short.
DIRECT, CUT = 1.5, 0.6
# Detail is what a person's summary would have, plus this much for a point and for coming early.
DETAIL_POINT, DETAIL_EARLY = 0.5, 0.3
# What it is worth to show the code of an answer that has this share of the thread's votes.
CODE, TOP_SHARE = 0.25, 0.4
# What it is worth to quote at all an answer that has this share: its voters know who is right.
VOTED, MOST_VOTES = 0.15, 0.8
# No detail is worth more than these chances of being noise, and of dangling.
DETAIL_NOISE, DETAIL_LEANING = 0.5, 0.75
# What reads badly, whatever it says: a colon with nothing after it, and a start in lower case.
DANGLING, LOWER_CASE = 0.15, 0.25
# An earlier pick of the direct answer opens the summary if it has this share of that one's chance.
NEARLY_AS_DIRECT = 0.9
# A verdict, such as "Not really.", has few words and some chance of being a point.
VERDICT_WORDS, VERDICT_POINT = 2, 0.25

# Sums run through the whole batch. In whole numbers, they do not depend on its other threads.
_ONE = 1_000_000
_NO_LIMIT = 1 << 40


class Chosen(NamedTuple):
    """Rows, by thread and in the order to show them, and the units that they were chosen in."""

    rows: Ints
    units: Units


def select(batch: Batch, judged: Judged, settings: Settings) -> Chosen:
    """Each thread's summary. One that has a sentence gets at least that."""
    selection = _Selection(batch, judged, settings)
    selection.take_direct_answer()
    selection.take_code()
    selection.take_points()
    selection.take_voted_answer()
    if settings.words or settings.sentences:
        selection.take_detail()
    return Chosen(selection.in_order(), selection.units)


class _Selection:
    """The candidates are arrays: each has a `main` row, and runs from `start` up to `end`.

    Each step considers only those that it could take.
    """

    main: Ints
    start: Ints
    end: Ints

    def __init__(self, batch: Batch, judged: Judged, settings: Settings) -> None:
        self.judged, self.batch = judged, batch
        self.units, self.redundancy = Units(judged.features), Redundancy(judged.features)
        self.kappa = settings.kappa or 0.0
        self.most_words = min(settings.word_limit or _NO_LIMIT, _NO_LIMIT)
        self.most_sentences = min(settings.sentences or _NO_LIMIT, _NO_LIMIT)

        counts = 1 + (batch.position > 0)
        main = owners_of(counts)
        start = main - ~opens_run(main)
        self.all = np.array(
            [main, start, np.maximum(self.units.ends[main], self.units.ends[start])]
        )
        self.value, self.noise = _whole(judged.value), _whole(judged.noise)
        self.is_lower_case = judged.features.wording.opening == CLASS["lower"]

        # The turn in which each row was chosen, or 0, and what each thread has used up.
        self.turns, self.turn = np.zeros(len(batch), np.intp), 0
        self.words, self.sentences = np.zeros((2, len(batch.threads)), np.int64)

    def take_direct_answer(self) -> None:
        self._consider(self.all)
        judged, start = self.judged, self.start
        words, sentences = self._sums(self.units.lengths, self.turns == 0)
        # A sentence whose unit does not fit may be shown without the rest, or cut short.
        is_over = (words > self.most_words) | (sentences > self.most_sentences)
        self.end = np.where(is_over, start + 1, self.end)
        scores, words, sentences = self._point_scores(_NO_LIMIT)
        opening = DIRECT * judged.opening[start] - CUT * is_over
        scores += (1 - self.kappa) * opening
        scores[is_over & (start < self.main)] = -np.inf
        self._take(scores, words, sentences, floor=-np.inf)

    def take_code(self) -> None:
        """Shows some code of the direct answer, or of the best voted, if they have any."""
        brings_code, is_chosen = self.judged.features.layout.brings_code, self.turns > 0
        is_quoted, is_shown = self._in_answer(is_chosen), self._in_answer(is_chosen & brings_code)
        is_top = self.judged.features.measures["share of votes"] >= TOP_SHARE
        is_top |= self.judged.features.measures["accepted"] > 0
        self._take_favoured(brings_code & (is_quoted | is_top) & ~is_shown, CODE)

    def take_points(self) -> None:
        # As rows are taken a unit's gain can only fall, and it always costs what its main row does.
        self._consider(self.all)
        least_costs = POINTS.of(self.units.lengths, self.noise)
        self._consider(self.all[:, self._point_gains() > least_costs[self.main]])
        while self._take(*self._point_scores(min(self.most_words, BRIEF_WORDS))):
            pass

    def take_voted_answer(self) -> None:
        """Quotes an answer that has nearly all of the votes, if nothing of it is shown yet."""
        is_voted = self.judged.features.measures["share of votes"] >= MOST_VOTES
        self._take_favoured(is_voted & ~self._in_answer(self.turns > 0), VOTED)

    def take_detail(self) -> None:
        self._consider(self.all)
        judged, sizes = self.judged, np.maximum(self.units.lengths, 1)
        worth = judged.summary + DETAIL_POINT * judged.point
        worth = _whole(worth + DETAIL_EARLY / (1 + self.batch.position)) * sizes
        while True:
            total, size, noise = self._sums(worth, sizes, judged.noise > DETAIL_NOISE)
            is_unfit = (noise > 0) | self._is_alone() & (judged.leans[self.start] > DETAIL_LEANING)
            gain = np.where(is_unfit, -np.inf, total / np.maximum(size, 1) / _ONE)
            if not self._take(*self._scores(gain, DETAIL, self.most_words)):
                return

    def in_order(self) -> Ints:
        """Answers come in the order of their first picks, and each one's rows in its own order.

        Rows that the direct answer has before the summary's opening come after its other rows.
        """
        batch, judged, (rows,) = self.batch, self.judged, self.turns.nonzero()
        turns, (firsts, sizes) = self.turns[rows], runs_of(batch.answer[rows])

        def least_in_answer(values: Ints) -> Ints:
            return np.minimum.reduceat(values, firsts).repeat(sizes)

        first_turn = least_in_answer(turns)
        first_pick = least_in_answer(np.where(turns == first_turn, rows, _NO_LIMIT))
        may_open = judged.opening[rows] >= NEARLY_AS_DIRECT * judged.opening[first_pick]
        # A bare "No." makes sense only before the rest of its answer.
        may_open |= (batch.lengths[rows] <= VERDICT_WORDS) & (judged.point[rows] > VERDICT_POINT)
        may_open &= opens_run(turns) | opens_run(first_pick)  # Not within a unit.
        opening = least_in_answer(np.where(may_open, rows, first_pick))
        is_put_off = (first_turn == 1) & (rows < opening)
        ordered: Ints = rows[np.lexsort((is_put_off, first_turn, batch.thread[rows]))]
        return ordered

    def _take_favoured(self, rows: Mask, bonus: float) -> None:
        """Takes each thread's best unit of these rows, if with the bonus it scores above 0."""
        if rows.any():
            self._consider(self.all[:, rows[self.all[0]]])
            self._take(*self._point_scores(min(self.most_words, BRIEF_WORDS)), floor=-bonus)

    def _consider(self, candidates: Ints) -> None:
        self.main, self.start, self.end = candidates
        self.thread = self.batch.thread[self.main]
        # The first candidate of each thread that has any, and how many it has.
        self.firsts, self.counts = runs_of(self.thread)

    def _point_gains(self) -> Floats:
        (total,), own = self._sums(self.value), self.value[self.main]
        gains: Floats = (own + OTHERS * (total - own)) / _ONE
        return gains

    def _point_scores(self, most_words: int) -> tuple[Floats, Ints, Ints]:
        return self._scores(self._point_gains(), POINTS, most_words)

    def _scores(self, gain: Floats, costs: Costs, most_words: int) -> tuple[Floats, Ints, Ints]:
        """Each candidate's score in MMR, and the words and sentences that it would add."""
        judged, units, start, is_free = self.judged, self.units, self.start, self.turns == 0
        words, sentences, noise, repeats = self._sums(
            units.lengths, is_free, self.noise, self.redundancy.is_repeat
        )
        relevance = gain - costs.of(words, noise)
        relevance -= costs.leaning * judged.leans[start] * self._is_alone()
        relevance -= DANGLING * units.dangles[self.end - 1] + LOWER_CASE * self.is_lower_case[start]
        is_allowed = is_free[self.main] & (repeats == 0) & ~units.is_inside[start]
        is_allowed &= (self.words[self.thread] + words <= most_words) & (relevance > -np.inf)
        # A lead-in comes too late once a part of what it leads to has been shown.
        is_allowed &= ~is_free[start] | (sentences == self.end - start)
        is_allowed &= self.sentences[self.thread] + sentences <= self.most_sentences
        scores = np.full(len(start), -np.inf)
        redundancy = self.kappa * self.redundancy.cosines[self.main[is_allowed]]
        scores[is_allowed] = (1 - self.kappa) * relevance[is_allowed] - redundancy
        return scores, words, sentences

    def _in_answer(self, rows: Mask) -> Mask:
        """Which rows are in an answer that has any of these."""
        is_in: Mask = np.bincount(self.batch.answer, rows)[self.batch.answer] > 0
        return is_in

    def _is_alone(self) -> Mask:
        """Which candidates would be shown without the sentence before their start."""
        start, is_free = self.start, self.turns == 0
        is_alone: Mask = is_free[start] & (is_free[start - 1] | (self.batch.position[start] == 0))
        return is_alone

    def _sums(self, *columns: Ints | Mask) -> Ints:
        """For each candidate, the sums over its rows that are not chosen yet: [columns, units]."""
        running = np.zeros((len(columns), len(self.turns) + 1), np.int64)
        np.cumsum(np.array(columns) * (self.turns == 0), axis=1, out=running[:, 1:])
        sums: Ints = running.take(self.end, axis=1) - running.take(self.start, axis=1)
        return sums

    def _take(self, scores: Floats, words: Ints, sentences: Ints, floor: float = 0.0) -> bool:
        """Takes each thread's best candidate if it scores above the floor. Ties go to the first."""
        best = np.maximum.reduceat(scores, self.firsts)
        if not len(firsts := self.firsts[best > floor]):
            return False
        (tops,) = (scores == best.repeat(self.counts)).nonzero()
        picks = tops[tops.searchsorted(firsts)]
        threads = self.thread[picks]
        self.words[threads] += words[picks]
        self.sentences[threads] += sentences[picks]
        sizes = self.end[picks] - self.start[picks]
        rows = np.arange(sizes.sum()) + (self.start[picks] - starts_of(sizes)[:-1]).repeat(sizes)
        self.turn += 1
        self.turns[rows[self.turns[rows] == 0]] = self.turn
        self.redundancy.add(self.main[picks], rows)
        return True


def _whole(values: Floats) -> Ints:
    return np.rint(values * _ONE).astype(np.int64)
