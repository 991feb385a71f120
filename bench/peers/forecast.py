"""The peer of bench/forecast.ts: quantile trees in XGBoost on all places together, after Ray and others (2024).

Usage: forecast.py PANEL.csv FIRST_ORIGIN LAST_ORIGIN WEEKS_APART LEVEL,LEVEL,...
Prints its CPU seconds and its quantiles as JSON.
"""

import json
import sys
import time

import numpy as np
import pandas as pd
import xgboost

path, first, last, apart, levels = sys.argv[1:]
HORIZONS = range(1, 5)
PARAMETERS = {
    "objective": "reg:quantileerror",
    "quantile_alpha": [float(level) for level in levels.split(",")],
    "tree_method": "hist",
    "max_depth": 5,
    "eta": 0.1,
    "nthread": 1,
}


def features_of(level, scale):
    """As [week][place][feature]."""
    means = {weeks: level.rolling(weeks, min_periods=1).mean() for weeks in (2, 4, 8)}
    columns = [
        level,
        *(level.diff(weeks) for weeks in (1, 2, 3, 5)),
        *(level - mean for mean in means.values()),
        means[2] - means[4],
        *(level.diff(weeks).mean(axis=1).to_numpy()[:, None] for weeks in (1, 3)),
        level.index.dayofyear.to_numpy()[:, None],
        scale,
    ]
    return np.stack([np.broadcast_to(column, level.shape) for column in columns], axis=-1)


def at_horizon(rows, horizon):
    return np.column_stack([rows, np.full(len(rows), horizon)])


def forecast(cases):
    """As [place][horizon][quantile level]."""
    roots = cases.clip(lower=0) ** 0.25
    scale = roots.quantile(0.95).to_numpy() + 0.01
    centre = (roots / scale).mean().to_numpy()
    level = roots / scale - centre
    features = features_of(level, scale)
    rows = np.vstack([at_horizon(features.reshape(level.size, -1), horizon) for horizon in HORIZONS])
    changes = np.concatenate([(level.shift(-horizon) - level).to_numpy().ravel() for horizon in HORIZONS])
    known = np.isfinite(changes)
    booster = xgboost.train(PARAMETERS, xgboost.QuantileDMatrix(rows[known], changes[known], nthread=1), 100)
    predicted = np.stack([booster.inplace_predict(at_horizon(features[-1], horizon)) for horizon in HORIZONS], axis=1)
    latest = level.ffill().to_numpy()[-1] + centre
    return ((np.sort(predicted) + latest[:, None, None]) * scale[:, None, None]).clip(min=0) ** 4


start = time.process_time()
panel = pd.read_csv(path, parse_dates=["date"]).pivot(index="date", columns="location", values="cases").asfreq("7D")
forecasts = []
for origin in pd.date_range(first, last, freq=f"{7 * int(apart)}D"):
    cases = panel.loc[:origin].dropna(axis=1, how="all")
    quantiles = dict(zip(cases.columns, forecast(cases).reshape(cases.shape[1], -1).tolist()))
    forecasts.append({"origin": f"{origin:%Y-%m-%d}", "quantiles": quantiles})
print(json.dumps({"seconds": time.process_time() - start, "forecasts": forecasts}))
