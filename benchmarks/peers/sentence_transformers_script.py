"""Embeds every sentence and question of a dump with sentence-transformers, and does no more.

    python -m benchmarks.peers.sentence_transformers_script SENTENCES.json

It needs sentence-transformers, which the project does not install: `benchmarks.careful` takes
the Python that has it. It prints the CPU seconds, loading aside.
"""

import json
import sys
import time
from pathlib import Path

if __name__ == "__main__":
    import torch
    from sentence_transformers import SentenceTransformer

    torch.set_num_threads(1)
    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    sentences = json.loads(Path(sys.argv[1]).read_text())
    model.encode(sentences[:64])
    started = time.process_time()
    model.encode(sentences)
    print(time.process_time() - started)
