"""Writes the tiny, random verifiers that the tests run, with PyTorch's logits for them.

Needs torch and transformers.
"""

import random

import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import AutoConfig, AutoModelForSequenceClassification

from project import ROOT

FIXTURES = ROOT / "crates" / "inferule-neural" / "tests" / "fixtures"
WORDS = [
    "[CLS]",
    "[PAD]",
    "[SEP]",
    "[UNK]",
    *["Google", "YouTube", "acquires", "buys", "owns", "sells", "the", "."],
]
COMMON = {
    "vocab_size": len(WORDS),
    "hidden_size": 32,
    "intermediate_size": 80,
    "num_attention_heads": 2,
    "num_hidden_layers": 2,
    "max_position_embeddings": 64,
    "id2label": {0: "CONTRADICTION", 1: "entailment", 2: "neutral"},
    "pad_token_id": 1,
}
FAMILIES: dict[str, dict[str, object]] = {
    "roberta": {"type_vocab_size": 1},
    "deberta-v2": {
        "relative_attention": True,
        "position_buckets": 16,
        "norm_rel_ebd": "layer_norm",
        "share_att_key": True,
        "pos_att_type": ["p2c", "c2p"],
        "position_biased_input": False,
        "pooler_hidden_size": 32,
    },
}


def main() -> None:
    tokenizer = Tokenizer(models.WordLevel({word: at for at, word in enumerate(WORDS)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.TemplateProcessing(
        single="[CLS] $A [SEP]",
        pair="[CLS] $A [SEP] $B [SEP]",
        special_tokens=[("[CLS]", 0), ("[SEP]", 2)],
    )
    draw = random.Random(0)
    pairs = [
        [" ".join(draw.choices(WORDS[4:], k=size)) for _ in range(2)]
        for size in [1, 3, 4, 9, 17, 28]
    ]

    for family, settings in FAMILIES.items():
        torch.manual_seed(0)
        model = AutoModelForSequenceClassification.from_config(
            AutoConfig.for_model(family, **COMMON, **settings)
        )
        with torch.no_grad():
            for parameter in model.parameters():
                parameter += 0.2 * torch.randn_like(parameter)
            model.eval().half().save_pretrained(FIXTURES / family)
            logits = [
                model.float()(torch.tensor([tokenizer.encode(*pair).ids])).logits[0, [1, 2, 0]]
                for pair in pairs
            ]
        tokenizer.save(str(FIXTURES / family / "tokenizer.json"))
        lines = (
            "\t".join([*pair, *(f"{value:.6f}" for value in row)])
            for pair, row in zip(pairs, logits, strict=True)
        )
        (FIXTURES / family / "logits.tsv").write_text("".join(f"{line}\n" for line in lines))


if __name__ == "__main__":
    main()
