"""tsfresh's side of bench/features.ts: reads windows as JSON, and prints the CPU milliseconds that one takes."""

import json
import sys
import time

import pandas as pd
from tsfresh import extract_features

windows = json.load(sys.stdin)
table = pd.DataFrame([(number, value) for number, window in enumerate(windows) for value in window], columns=["id", "value"])


def extract(rows):
    extract_features(rows, column_id="id", n_jobs=0, disable_progressbar=True)


extract(table[table.id == 0])
start = time.process_time()
extract(table)
print(1000 * (time.process_time() - start) / len(windows))
