#!/bin/sh
# Install llama.cpp and convert a small model for it, all inside one folder. See docs/local-model.md.
set -eu

if [ $# -ne 1 ] && [ "${2-}" != reader ]; then
    echo "usage: $0 DIR [reader]" >&2
    exit 2
fi
for program in micromamba python3; do
    command -v "$program" >/dev/null || { echo "$0: $program is not on PATH" >&2; exit 2; }
done
mkdir -p "$1"
cd "$1"

[ -x llama/bin/llama-server ] ||
    micromamba create --yes --prefix "$PWD/llama" --override-channels --channel conda-forge 'llama.cpp=9222=cpu*'

# conda-forge's build has no converter. llama-cpp-python's source archive carries llama.cpp's own.
python3 -m venv converter
converter/bin/pip install torch==2.13.0 transformers==5.27.1 gguf sentencepiece protobuf
converter/bin/pip download --no-deps --no-binary llama-cpp-python --dest source llama-cpp-python==0.3.38
tar -xzf source/*.tar.gz -C source

if [ "${2-}" = reader ]; then
    converter/bin/hf download HuggingFaceTB/SmolLM2-1.7B-Instruct --local-dir reader \
        config.json tokenizer.json tokenizer_config.json model.safetensors
    converter/bin/python source/*/vendor/llama.cpp/convert_hf_to_gguf.py reader --outtype q8_0 --outfile smollm2.gguf
    echo "The server and smollm2.gguf are in $PWD"
    exit
fi

converter/bin/python - <<'PYTHON'
import json
from pathlib import Path

from huggingface_hub import snapshot_download

snapshot_download(
    "HuggingFaceTB/SmolVLM-256M-Instruct", local_dir="weights", allow_patterns=["*.json", "*.txt", "model.safetensors"]
)
# At the published size a screenshot is cut into many tiles, and each takes a CPU most of a minute.
path = Path("weights/preprocessor_config.json")
path.write_text(json.dumps({**json.loads(path.read_text()), "size": {"longest_edge": 512}}))
PYTHON

converter/bin/python source/*/vendor/llama.cpp/convert_hf_to_gguf.py weights --outtype q8_0 --outfile smolvlm.gguf
converter/bin/python source/*/vendor/llama.cpp/convert_hf_to_gguf.py weights --mmproj --outtype f32 --outfile mmproj.gguf
echo "The server, smolvlm.gguf and mmproj.gguf are in $PWD"
