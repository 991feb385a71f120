"""Reads a panel as JSON, [signal][period], and prints statsmodels' CPU milliseconds for one fit of each family."""
import json
import statistics
import sys
import time

import numpy as np
from statsmodels.tsa.statespace.dynamic_factor import DynamicFactor
from statsmodels.tsa.statespace.dynamic_factor_mq import DynamicFactorMQ
from statsmodels.tsa.vector_ar.vecm import coint_johansen

panel = np.array(json.load(sys.stdin)).T


def milliseconds(fit, repeats):
    runs = []
    for _ in range(3):
        start = time.process_time()
        for _ in range(repeats):
            fit()
        runs.append((time.process_time() - start) * 1000 / repeats)
    return statistics.median(runs)


def by_em():
    DynamicFactorMQ(panel, idiosyncratic_ar1=False, standardize=False).fit(disp=False)


def by_gradient():
    DynamicFactor(panel, k_factors=1, factor_order=1).fit(disp=False, cov_type="none")


def johansen():
    for lags in (1, 2, 4, 7):
        coint_johansen(panel, 0, lags)


print(json.dumps({
    "stateSpace": min(milliseconds(by_em, 1), milliseconds(by_gradient, 1)),
    "cointegration": milliseconds(johansen, 10) / 4,
}))
