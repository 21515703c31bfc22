"""A sweep without `cqa compare`: one run for each kappa, scored by a plain rouge-score loop.

python -m benchmarks.peers.ten_runs DUMP OUTPUT KAPPA...
"""

import json
import subprocess
import sys
from pathlib import Path
from statistics import fmean

import pandas as pd
from rouge_score.rouge_scorer import RougeScorer

from transforms import read_threads

if __name__ == "__main__":
    dump, output, *kappas = sys.argv[1:]
    held_out = [thread.with_best_held_out() for thread in read_threads(dump)]
    scored = [thread for thread in held_out if thread.references]
    rows = (
        {"id": t.id, "question": t.question, "answers": ["\n".join(a.sentences) for a in t.answers]}
        for t in scored
    )
    (threads := Path(f"{output}.jsonl")).write_text("\n".join(map(json.dumps, rows)))
    scorer = RougeScorer(["rouge1", "rouge2", "rougeLsum"], use_stemmer=True)
    for kappa in kappas:
        options = ["--method=tfidf", f"--kappa={kappa}", "--workers=1", f"--output={output}-run"]
        subprocess.run(
            [sys.executable, "-m", "pipelines", "summarize", threads, *options], check=True
        )
        summaries = pd.read_parquet(f"{output}-run/summaries").set_index("id").summary
        scores = [scorer.score(each.references[0], summaries.get(each.id, "")) for each in scored]
        print(kappa, fmean(score["rouge2"].fmeasure for score in scores))
