"""XGBoost's side of bench/trees.ts: fits the task described in a folder, and writes its predictions there."""

import json
import sys
import time
from pathlib import Path

import numpy as np
import xgboost

folder = Path(sys.argv[1])
task = json.loads((folder / "task.json").read_text())
settings = task["settings"]


def table(name):
    return np.ascontiguousarray(np.fromfile(folder / name, np.float32).reshape(task["columns"], -1).T)


parameters = {"tree_method": "hist", "nthread": 1, "max_depth": settings["depth"], "eta": settings["rate"]}
if task.get("levels"):
    parameters |= {"objective": "reg:quantileerror", "quantile_alpha": task["levels"]}
training, target = table("training"), np.fromfile(folder / "target", np.float32)

seconds = []
for _ in range(task["repeats"]):
    start = time.process_time()
    booster = xgboost.train(parameters, xgboost.QuantileDMatrix(training, target, nthread=1), settings["rounds"])
    seconds.append(time.process_time() - start)

test = table("test")
np.sort(booster.inplace_predict(test).reshape(len(test), -1)).astype(np.float32).tofile(folder / "predicted")
print(min(seconds))
