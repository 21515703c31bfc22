from cqa_models import Answer, Thread
from cqa_models.batch import Batch


def test_rows_run_through_threads_and_answers_and_skip_what_has_no_words():
    first = (Answer.from_text("a", "Oil it. Then wait.\n---\nDone"), Answer.from_text("b", ""))
    batch = Batch(
        [
            Thread("1", "Why?", first),
            Thread("2", "How?", ()),
            Thread("3", "When then?", (Answer.from_text("c", "Now."),)),
        ]
    )
    assert batch.texts == ["Oil it.", "Then wait.", "Done", "Now."]
    assert batch.thread.tolist() == batch.answer.tolist() == [0, 0, 0, 2]
    assert batch.block.tolist() == [0, 0, 2, 3]
    assert batch.position.tolist() == [0, 1, 2, 0]
    assert batch.lengths.tolist() == [2, 2, 1, 1]
    assert [batch.rows(thread) for thread in range(3)] == [range(3), range(0), range(3, 4)]
    assert batch.words[len(batch) :] == [["Why?"], ["How?"], ["When", "then?"]]
