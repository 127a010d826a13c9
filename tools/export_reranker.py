"""Writes a BERT cross-encoder as a folder for `rerank.model`. It needs torch, transformers and onnx."""

import argparse
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

INPUTS = ["input_ids", "attention_mask", "token_type_ids"]


def export(model: str, folder: Path) -> None:
    tokenizer = AutoTokenizer.from_pretrained(model)
    network = AutoModelForSequenceClassification.from_pretrained(model, attn_implementation="eager").eval()
    tokenizer.save_pretrained(folder)
    network.config.save_pretrained(folder)
    example = tokenizer("a query", "a passage", return_tensors="pt")
    torch.onnx.export(
        network,
        tuple(example[name] for name in INPUTS),
        folder / "model.onnx",
        input_names=INPUTS,
        output_names=["logits"],
        dynamic_axes={name: {1: "tokens"} for name in INPUTS},
        opset_version=17,
        dynamo=False,  # The newer exporter needs one more package.
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a name on the Hugging Face hub, or a folder")
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    export(options.model, options.folder)
