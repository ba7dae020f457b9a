"""PyTorch as a verifier's peer and as a judge. It may run in another environment than the rest.

Reads lines of a premise, a tab and a hypothesis. Prints the CPU seconds that judging took, and then
each pair's logits for entailment, neutral and contradiction.
"""

import sys
import time

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

BATCH = 64


def main() -> None:
    name, path = sys.argv[1:]
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForSequenceClassification.from_pretrained(name).float().eval()
    labels = {label.lower(): at for at, label in model.config.id2label.items()}
    order = [labels[label] for label in ["entailment", "neutral", "contradiction"]]
    with open(path) as lines:
        pairs = [line.rstrip("\n").split("\t") for line in lines]

    start = time.process_time()
    lengths = [
        len(tokens) for tokens in tokenizer(*map(list, zip(*pairs, strict=True)))["input_ids"]
    ]
    by_length = sorted(range(len(pairs)), key=lengths.__getitem__)
    logits = torch.zeros(len(pairs), 3)
    with torch.inference_mode():
        for first in range(0, len(pairs), BATCH):
            batch = by_length[first : first + BATCH]
            sides = [[pairs[at][side] for at in batch] for side in range(2)]
            logits[batch] = model(**tokenizer(*sides, padding=True, return_tensors="pt")).logits[
                :, order
            ]
    print(time.process_time() - start)
    for row in logits.tolist():
        print(*row, sep="\t")


if __name__ == "__main__":
    main()
