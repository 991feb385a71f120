"""Reads a panel as JSON, and prints each family's CPU milliseconds for the same members and windows."""
import json
import math
import sys
import time
import warnings

import numpy as np
from scipy.optimize import minimize
from sklearn.decomposition import PCA, FactorAnalysis, FastICA

warnings.simplefilter("ignore")
panel = np.array(json.load(sys.stdin)).T


def windows(lengths):
    for length in lengths:
        for start in range(0, len(panel) - length + 1, math.ceil(length / 7)):
            yield panel[start : start + length]


def pca():
    for data in [panel, panel.clip(-2, 2), *windows([14, 28, 56])]:
        PCA(1).fit_transform(data)


def factor():
    for factors in [1, 1, 2]:
        FactorAnalysis(factors, svd_method="lapack", max_iter=200).fit_transform(panel)


def ica():
    fits = [(panel, 2, "logcosh"), (panel, 3, "logcosh"), (panel, 2, "cube")]
    for data, count, contrast in fits + [(data, 2, "logcosh") for data in windows([28, 56])]:
        FastICA(count, fun=contrast, max_iter=50, random_state=0).fit_transform(data)


def sparsity(point):
    linear = point.reshape(-1, panel.shape[1]) @ panel.T
    soft = np.sqrt(linear**2 + 1e-2)
    by_feature = np.linalg.norm(soft, axis=1, keepdims=True)
    scaled = soft / by_feature
    by_period = np.linalg.norm(scaled, axis=0)
    totals = scaled.sum(axis=0)
    slope = 1 / by_period - scaled * totals / by_period**3
    slope = (slope - scaled * (slope * scaled).sum(axis=1, keepdims=True)) / by_feature
    return (totals / by_period).sum(), ((slope * linear / soft) @ panel).ravel()


def sparse():
    random = np.random.default_rng(1)
    signals = panel.shape[1]
    leading = np.linalg.eigh(np.cov(panel.T))[1][:, -1]
    for features in [2, 3, 4]:
        start = leading + 0.5 * random.normal(size=(features, signals)) / math.sqrt(signals)
        options = {"maxiter": 40, "maxcor": 6, "ftol": 1e-6}
        minimize(sparsity, start.ravel(), jac=True, method="L-BFGS-B", options=options)


def milliseconds(family):
    start = time.process_time()
    family()
    return 1000 * (time.process_time() - start)


families = [pca, factor, ica, sparse]
print(json.dumps({f.__name__: np.median([milliseconds(f) for _ in range(5)]) for f in families}))
