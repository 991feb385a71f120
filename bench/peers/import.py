"""pandas' side of bench/import.ts: reads a table, checks it and stores it in SQLite. Prints CPU seconds and peak megabytes."""

import resource
import sqlite3
import sys
import time

import pandas as pd

table = pd.read_csv(sys.argv[1], parse_dates=["date"], dtype={"district": "category"})
assert not table.duplicated(["district", "date"]).any()
with sqlite3.connect(sys.argv[2]) as database:
    table.sort_values(["district", "date"]).to_sql("counts", database, index=False, chunksize=100_000)
print(time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
