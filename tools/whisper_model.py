"""Downloads a Whisper model from the Hugging Face hub, and writes it as the ggml file that whisper.cpp reads.

usage: whisper_model.py OWNER/MODEL FOLDER
"""

import array
import json
import math
import os
import re
import struct
import sys
import urllib.request
from pathlib import Path
from typing import IO, Any

GGML_MAGIC = 0x67676D6C
SAMPLE_RATE = 16000
FREQUENCIES = 201

# The hub's names for the parts of a tensor's name, and whisper.cpp's. The first that fits is taken.
RENAMED = {
    "encoder.layer_norm": "encoder.ln_post",
    "decoder.layer_norm": "decoder.ln",
    "embed_positions.weight": "positional_embedding",
    "embed_tokens": "token_embedding",
    "layers": "blocks",
    "self_attn_layer_norm": "attn_ln",
    "encoder_attn_layer_norm": "cross_attn_ln",
    "final_layer_norm": "mlp_ln",
    "self_attn": "attn",
    "encoder_attn": "cross_attn",
    "q_proj": "query",
    "k_proj": "key",
    "v_proj": "value",
    "out_proj": "out",
    "fc1": "mlp.0",
    "fc2": "mlp.2",
}

SIZES = (
    "vocab_size",
    "max_source_positions",
    "d_model",
    "encoder_attention_heads",
    "encoder_layers",
    "max_target_positions",
    "d_model",
    "decoder_attention_heads",
    "decoder_layers",
    "num_mel_bins",
)


def download(model: str, file: str) -> IO[bytes]:
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    response: IO[bytes] = urllib.request.urlopen(f"{hub}/{model}/resolve/main/{file}", timeout=300)
    return response


def take(stream: IO[bytes], size: int) -> bytes:
    data = stream.read(size)
    if len(data) != size:
        raise OSError("the download broke off")
    return data


def integers(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}i", *numbers)


def mel_filters(count: int) -> bytes:
    """Triangles of equal area on Slaney's scale, which is linear up to 1 kHz and logarithmic above."""
    step = math.log(6.4) / 27
    highest = 15 + math.log(SAMPLE_RATE / 2 / 1000) / step
    mels = [highest * index / (count + 1) for index in range(count + 2)]
    edges = [mel * 200 / 3 if mel < 15 else 1000 * math.exp(step * (mel - 15)) for mel in mels]
    hertz = [index * SAMPLE_RATE / 2 / (FREQUENCIES - 1) for index in range(FREQUENCIES)]
    weights = (
        max(0, min((at - low) / (peak - low), (high - at) / (high - peak))) * 2 / (high - low)
        for low, peak, high in zip(edges, edges[1:], edges[2:], strict=False)
        for at in hertz
    )
    return integers(count, FREQUENCIES) + array.array("f", weights).tobytes()


def vocabulary(tokens: dict[str, int]) -> bytes:
    """The hub spells each byte that is not printable as a character from U+0100 on."""
    printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
    others = [byte for byte in range(256) if byte not in printable]
    spelling = {256 + index: byte for index, byte in enumerate(others)}
    words = [token.translate(spelling).encode("latin-1") for token in sorted(tokens, key=tokens.__getitem__)]
    return integers(len(words)) + b"".join(integers(len(word)) + word for word in words)


def write_tensor(output: IO[bytes], name: str, about: dict[str, Any], weights: IO[bytes]) -> None:
    name = re.sub("|".join(RENAMED), lambda part: RENAMED[part[0]], name.removeprefix("model."))
    shape = about["shape"]
    is_half = len(shape) > 1 and not name.endswith("positional_embedding")
    if re.search(r"conv\d\.bias", name):
        shape = [*shape, 1]
    output.write(integers(len(shape), len(name), is_half, *reversed(shape)) + name.encode())
    given = {"F32": "f", "F16": "e"}[about["dtype"]]
    for left in range(math.prod(shape), 0, -65536):
        count = min(left, 65536)
        values = struct.unpack(f"<{count}{given}", take(weights, count * struct.calcsize(given)))
        output.write(struct.pack(f"<{count}{'e' if is_half else 'f'}", *values))


def convert(model: str, output: IO[bytes]) -> None:
    config = json.load(download(model, "config.json"))
    output.write(integers(GGML_MAGIC, *(config[size] for size in SIZES), 1))  # Weights have 16 bits.
    output.write(mel_filters(config["num_mel_bins"]))
    output.write(vocabulary(json.load(download(model, "vocab.json"))))
    with download(model, "model.safetensors") as weights:
        tensors = json.loads(take(weights, int.from_bytes(take(weights, 8), "little")))
        tensors.pop("__metadata__", None)
        for name, about in sorted(tensors.items(), key=lambda tensor: tensor[1]["data_offsets"]):
            if name.startswith("model."):
                write_tensor(output, name, about, weights)
            else:  # A copy of the token embedding.
                take(weights, about["data_offsets"][1] - about["data_offsets"][0])


def main(model: str, folder: str) -> None:
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", model):
        sys.exit(
            f"MODEL must be a name on the Hugging Face hub, such as openai/whisper-small, not '{model}'."
        )
    name = model.split("/")[1]
    file = Path(folder, f"{name}.bin")
    if not file.exists():
        print(f"Downloading {model} into {file}", flush=True)
        file.parent.mkdir(parents=True, exist_ok=True)
        partial = file.with_suffix(f".{os.getpid()}")
        try:
            with partial.open("wb") as output:
                convert(model, output)
            partial.rename(file)
        except (OSError, KeyError, ValueError) as error:
            sys.exit(f"Cannot get {model} as a Whisper model: {error}. Check the name and the network.")
        finally:
            partial.unlink(missing_ok=True)
    print(f"Recount transcribes with it where speech.model is {name}. `recount doctor` says what is in use.")


if __name__ == "__main__":
    main(*sys.argv[1:])
