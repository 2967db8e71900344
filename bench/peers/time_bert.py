"""Times a training step of a BERT in PyTorch: time_bert.py MODEL LAYERS FILE padded|unpadded

FILE has each step's texts as JSON. Unpadded, a step is a pass for each length of text.
"""

import json
import sys
import time
from collections import defaultdict

import torch
from transformers import AutoModel, AutoTokenizer

name, layers, batches = sys.argv[1], int(sys.argv[2]), json.load(open(sys.argv[3]))
torch.set_num_threads(1)
tokenizer, bert = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name, add_pooling_layer=False).eval()
# The embeddings are not trained here. The lab trains them with all the layers, so this favours PyTorch a little.
bert.requires_grad_(False).encoder.layer[-layers:].requires_grad_(True)
adam = torch.optim.Adam([weight for weight in bert.parameters() if weight.requires_grad], 1e-4, fused=True)


def step(texts):
    groups = defaultdict(list)
    for ids in tokenizer(texts)["input_ids"]:
        groups[len(ids) if sys.argv[4] == "unpadded" else 0].append(ids)
    adam.zero_grad()
    for group in groups.values():
        batch = tokenizer.pad({"input_ids": group}, return_tensors="pt")
        (bert(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum().backward()
    adam.step()


step(batches[0])
began = time.perf_counter()
for texts in batches:
    step(texts)
print(json.dumps({"ms_per_step": 1000 * (time.perf_counter() - began) / len(batches)}))
