"""Times Python's hdbscan, with its default algorithm, on a file of float32 rows: time_hdbscan.py FILE WIDTH"""

import json
import sys
import time

import hdbscan
import numpy as np

points = np.fromfile(sys.argv[1], np.float32).reshape(-1, int(sys.argv[2])).astype(np.float64)
began = time.perf_counter()
hdbscan.HDBSCAN(min_cluster_size=5, core_dist_n_jobs=1).fit(points)
print(json.dumps({"seconds": time.perf_counter() - began}))
