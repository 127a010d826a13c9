"""Token IDs equal those of the `tokenizers` package."""

import random
import sys

import pytest
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

UNCASED = "Xenova/all-MiniLM-L6-v2"
CASED = "google-bert/bert-base-multilingual-cased"
MPNET = "sentence-transformers/all-mpnet-base-v2"
CHARACTERS = [chr(code) for code in range(sys.maxunicode + 1) if not 0xD800 <= code <= 0xDFFF]


def differing(embed_texts, model, texts, window=256):
    file = hf_hub_download(model, "tokenizer.json")
    peer = Tokenizer.from_file(file)
    peer.no_padding()
    peer.enable_truncation(window)
    pairs = zip(texts, embed_texts("tokens", texts, file, window), peer.encode_batch_fast(texts), strict=True)
    return [ascii(text) for text, ours, theirs in pairs if ours != theirs.ids]


@pytest.mark.parametrize("model", [UNCASED, CASED, MPNET])
@pytest.mark.parametrize("window", [8, 256])
def test_texts(embed_texts, texts, model, window):
    assert differing(embed_texts, model, texts, window) == []


@pytest.mark.parametrize("model", [UNCASED, CASED])
def test_every_character(embed_texts, model):
    runs = ["".join(CHARACTERS[start : start + 16]) for start in range(0, len(CHARACTERS), 16)]
    assert differing(embed_texts, model, [" ".join(f"a{c}b" for c in run) for run in runs]) == []


@pytest.mark.parametrize("model", [UNCASED, CASED])
def test_random_mixtures(embed_texts, texts, model):
    chance = random.Random(1)
    parts = [*sorted(set("".join(texts))), "[SEP]", "[UNK]", "##", "ing", " "]
    mixtures = ["".join(chance.choices(parts, k=chance.randrange(60))) for _ in range(3000)]
    assert differing(embed_texts, model, mixtures) == []
