"""The rules of reading, put together: what ROUGE does not see and a reader does."""

from cqa_models.batch import Batch
from cqa_models.salience.context import COLONS, Context
from cqa_models.salience.filler import filler, trimmed
from cqa_models.salience.wording import Wording
from cqa_models.text.words import split_words


class Reading:
    """How each sentence of a batch would read in a summary.

    Attributes:
        is_filler: [sentences] It says nothing, or its lead-in already shows it in a list.
        texts: By row, the text to show where that is only a part of the sentence.
        lengths: [sentences] Words, as shown.
        needs, blocks: As in `Context`.
        listed: By row, the rows that it shows in its list.
    """

    def __init__(self, batch: Batch, wording: Wording) -> None:
        texts = trimmed(batch, wording)
        self.is_filler = is_filler = filler(batch, wording, texts)
        context = Context(batch, wording, is_filler)
        self.needs, self.blocks = context.needs, context.blocks

        for row in context.blocks.keys() - context.listed.keys():
            # "Like this:" has no substance of its own, but its code has.
            if not wording.substance[row] and texts.get(row, batch.texts[row]).endswith(COLONS):
                is_filler[row] = False
        self.listed = {row: items for row, items in context.listed.items() if not is_filler[row]}
        for items in self.listed.values():
            is_filler[items.start : items.stop] = True

        for row, cut in context.cuts.items():
            texts[row] = texts.get(row, batch.texts[row])[:-cut]
        self.texts = {row: text for row, text in texts.items() if text.strip()}
        self.lengths = batch.lengths.copy()
        for row, text in self.texts.items():
            self.lengths[row] = len(split_words(text))
