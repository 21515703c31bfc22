"""The careful reader beside sentence-transformers embedding the same threads' sentences.

python -m benchmarks.careful DUMP PYTHON_WITH_SENTENCE_TRANSFORMERS [THREADS]
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.peers import sentence_transformers_script
from cqa_models import Summarizer
from transforms import read_threads


def main(dump: str, python: str, count: str = "1000") -> None:
    """Prints the CPU time a thread of each, loading aside, and their ratio."""
    answered = [thread for thread in read_threads(dump) if thread.answers]
    threads = answered[:: max(len(answered) // int(count), 1)][: int(count)]
    summarizer = Summarizer(encoder="minilm")
    summarizer.summarize_threads(threads[:5])
    started = time.process_time()
    summarizer.summarize_threads(threads)
    ours = time.process_time() - started

    texts = [text for t in threads for answer in t.answers for text in answer.sentences]
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "texts.json")).write_text(
            json.dumps(texts + [thread.question for thread in threads])
        )
        theirs = float(
            subprocess.check_output([python, sentence_transformers_script.__file__, path])
        )
    each = [f"{1000 * seconds / len(threads):.1f} ms" for seconds in (ours, theirs)]
    print(f"{len(threads)} threads: {each[0]} against {each[1]}, {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main(*sys.argv[1:])
