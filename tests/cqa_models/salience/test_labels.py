from cqa_models import Answer, Thread
from cqa_models.batch import Batch
from cqa_models.salience.labels import Labels


def test_labels_still_fit_sentences_that_are_now_split_differently():
    labelled = ["Hi.", "An A.I.", "can learn.", "Use oil, wax, etc. Wipe it.", "Bye."]
    sentences = [{"answer_id": "1", "text": text} for text in labelled]
    labels = Labels.from_json({"sentences": sentences, "points": [], "noise": [], "leans": []})
    batch = Batch([Thread("", "", (Answer(" ".join(labelled), id="1"),))])
    assert batch.texts[1:4] == ["An A.I. can learn.", "Use oil, wax, etc.", "Wipe it."]
    assert labels.numbers_in(batch, 0) == [0, 1, 3, None, 4]
