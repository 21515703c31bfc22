"""Training beside plain Keras networks of the same size, as whole processes, in one run.

    python -m benchmarks.training SITES [--steps N] [--peer-steps N]

SITES is a folder of Stack Exchange sites. They are repeated until the vocabulary is full.
Start-up is inside every figure. The last column takes it out of the peer's alone.
"""

import argparse
import json
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import tensorflow as tf
from scipy import sparse

from benchmarks.dumps import write_dump
from benchmarks.measure import CQA, measure
from cqa_models.store import StoredModel
from cqa_models.training.threads import Threads, parsed
from cqa_models.vocabulary import BUCKETS, MOST_WORDS, Vocabulary

_THREADS = 20_000
_PEER_BATCH = 128
_PEERS = {"ae": "keras_ae", "lstm-ae": "keras_lstm_ae"}
_TRAIN = """
import json, pathlib, sys
from cqa_models.settings import Recipe
from cqa_models.training import train
name, run, steps = sys.argv[1], pathlib.Path(sys.argv[2]), int(sys.argv[3])
facts = train(name, run / "examples", run / "models", Recipe(epochs=99, steps=steps), run)
(run / "facts.json").write_text(json.dumps(facts))
"""


def prepare(sites: Path, run: Path) -> None:
    """Writes examples and word vectors, and the same sentences as matrices for the peers."""
    write_dump(sites, dump := run.parent / "threads.jsonl", _THREADS)
    measure([*CQA, "prepare", dump, "--workers=1", "--output", run])
    _fill_vocabulary(run / "models/vocabulary")
    measure([sys.executable, "-c", _TRAIN, "word2vec", run, 200])
    records = tf.data.TFRecordDataset(list(map(str, (run / "examples").iterdir())))
    threads = Threads.of(next(parsed(records, _THREADS)))
    sparse.save_npz(run / "ae.npz", threads.terms[:, BUCKETS:])
    threads.tokens.data = np.where(
        threads.tokens.data < BUCKETS, MOST_WORDS, threads.tokens.data - BUCKETS + 1
    )
    sparse.save_npz(run / "lstm-ae.npz", threads.tokens)


def _fill_vocabulary(folder: Path) -> None:
    """Pads both word lists with unused words, so that the networks have their full size."""
    vocabulary = Vocabulary.from_stored(StoredModel.load(folder))
    unused = [f"<unused {number}>" for number in range(MOST_WORDS)]
    terms, tokens = (
        [*each, *unused][:MOST_WORDS] for each in (vocabulary.terms, vocabulary.tokens)
    )
    print(f"In use: {len(vocabulary.terms):,} terms, {len(vocabulary.tokens):,} tokens.\n")
    idf = np.resize(vocabulary.idf, MOST_WORDS)
    replace(vocabulary, terms=terms, tokens=tokens, idf=idf).stored().save(folder)


def main() -> None:
    """Prints the table, in Markdown, a row at a time."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites", type=Path)
    parser.add_argument("--steps", type=int, default=2000)
    parser.add_argument("--peer-steps", type=int, default=200)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        prepare(options.sites, run := Path(work) / "run")
        print("| model | sentences a CPU s | Keras's | ratio | MB | Keras's | ratio, Keras warm |")
        print("|---|--:|--:|--:|--:|--:|--:|")
        for name, peer in _PEERS.items():
            ours = measure([sys.executable, "-c", _TRAIN, name, run, options.steps])
            rate = json.loads((run / "facts.json").read_text())["sentences"] / ours.cpu
            # A step of Keras's LSTM takes about ten times as long as one of its auto-encoder.
            steps = max(options.peer_steps // (1 if name == "ae" else 5), 2)
            script = [sys.executable, "-m", f"benchmarks.peers.{peer}", run / f"{name}.npz"]
            start_up, theirs = (measure([*script, count]) for count in (1, steps))
            whole = steps * _PEER_BATCH / theirs.cpu
            warm = (steps - 1) * _PEER_BATCH / (theirs.cpu - start_up.cpu)
            print(
                f"| {name} | {rate:.0f} | {whole:.0f} | {rate / whole:.1f} | {ours.largest:.0f} | "
                f"{theirs.largest:.0f} | {rate / warm:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
