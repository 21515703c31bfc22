"""Today's choice: lxml, NLTK and sumy's LexRank, from a dump to Parquet.

python -m benchmarks.peers.sumy_script DUMP OUTPUT.parquet
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator

import lxml.html
import pyarrow as pa
import pyarrow.parquet as pq
from lxml import etree
from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer
from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

WORDS = 250


class Tokenizer:
    """What sumy's own tokenizer does, without the data that NLTK would download."""

    language = "english"
    _sentences, _words = PunktSentenceTokenizer(), NLTKWordTokenizer()
    _is_word = re.compile(r"^[^\W\d_](?:[^\W\d_]|['-])*$").match

    def to_sentences(self, paragraph: str) -> tuple[str, ...]:
        """The paragraph's sentences."""
        return tuple(self._sentences.tokenize(paragraph))

    def to_words(self, sentence: str) -> tuple[str, ...]:
        """The sentence's words."""
        return tuple(filter(self._is_word, self._words.tokenize(sentence)))


_tokenizer = Tokenizer()
_lexrank = LexRankSummarizer(Stemmer("english"))
_lexrank.stop_words = get_stop_words("english")


def summarize(answers: list[str]) -> str:
    """The best sentences that fit the limit, in their own order."""
    document = PlaintextParser.from_string("\n\n".join(answers), _tokenizer).document
    return "\n".join(map(str, _lexrank(document, _that_fit)))


def _that_fit(best_first: list) -> list:
    kept, room = [], WORDS
    for rated in best_first:
        if (length := len(str(rated.sentence).split())) <= room:
            kept.append(rated)
            room -= length
    return kept


def _stack_exchange(path: str) -> Iterator[tuple[str, str, list[str]]]:
    titles, answers = {}, defaultdict(list)
    for _, row in etree.iterparse(path, tag="row"):
        if row.get("PostTypeId") == "1":
            titles[row.get("Id")] = row.get("Title")
        elif row.get("PostTypeId") == "2" and row.get("Body"):
            body = lxml.html.fragment_fromstring(row.get("Body"), create_parent="div")
            etree.strip_elements(body, "pre", with_tail=False)
            answers[row.get("ParentId")].append(body.text_content())
        row.clear()
    return ((id, title, answers[id]) for id, title in titles.items() if id in answers)


def _webscope(path: str) -> Iterator[tuple[str, str, list[str]]]:
    for _, document in etree.iterparse(path, tag="document"):
        items = [(item.text or "").replace("<br />", "\n") for item in document.iter("answer_item")]
        yield document.findtext("uri"), document.findtext("subject"), items
        document.clear()


if __name__ == "__main__":
    dump, output = sys.argv[1:]
    threads = _stack_exchange(dump) if dump.endswith("Posts.xml") else _webscope(dump)
    rows = [{"id": id, "question": title, "summary": summarize(a)} for id, title, a in threads]
    pq.write_table(pa.Table.from_pylist(rows), output)
