"""Reads a folder of results with pandas, and rebuilds its classifier in PyTorch.

    npx forgetting-lab run --preset points --export model --out results/points
    python examples/read_results.py results/points
"""

import json
import sys
from pathlib import Path

import pandas as pd
import torch
from safetensors import safe_open
from torch import nn

folder = Path(sys.argv[1])
summary = pd.read_csv(folder / "summary.csv").query("metric == 'accuracy'")
print(summary[["run", "average", "bwt"]].to_string(index=False))


def linear(file, name):
    # The lab stores [inputs, outputs], and PyTorch the transpose.
    weight = file.get_tensor(name)
    layer = nn.Linear(*weight.shape)
    layer.load_state_dict({"weight": weight.T, "bias": file.get_tensor(f"{name}Bias")})
    return layer


for run in summary.run:
    with safe_open(folder / "model" / f"{run}.safetensors", "pt") as file:
        meta = {key: json.loads(text) for key, text in file.metadata().items()}
        is_plain = not {"masks", "prototypes"} & set(file.keys()) and len(meta["outputs"]) == 1
        if not is_plain or meta["data"] != "simulated" or len(file.get_tensor("hidden1")) != 2:
            sys.exit(f"{run} is not a plain classifier of simulated points. For others, see docs/elsewhere.md.")
        hidden = [nn.Sequential(linear(file, f"hidden{i + 1}"), nn.ReLU()) for i in range(meta["settings"]["layers"])]
        model = nn.Sequential(*hidden, linear(file, "output"))

    points = [[0.4, 0.4], [0.75, 0.75]]  # The middles of classes A1 and B1.
    answers = model(torch.tensor(points)).argmax(1)
    for point, answer in zip(points, answers):
        print(f"{run} takes {point} for {meta['outputs'][0][answer]}")
