#!/usr/bin/env bash
# Runs llama-server on loopback until Ctrl-C, and prints the settings that make Recount use it.
# usage: [MODEL=owner/repository[:quantisation] | file.gguf] [PORT=8080] tools/local-model.sh SERVER
set -euo pipefail

server=$1
model=${MODEL:-unsloth/Qwen3-4B-Instruct-2507-GGUF:Q4_K_M}
port=${PORT:-8080}

if [[ -f $model ]]; then
    source=(--model "$model")
elif [[ $model =~ ^[[:alnum:]][[:alnum:]._-]*/[[:alnum:]._-]+(:[[:alnum:]_-]+)?$ && $model != *.gguf ]]; then
    source=(--hf-repo "$model" --no-mmproj)
else
    echo "MODEL must be a GGUF file or a name on the Hugging Face hub, and '$model' is neither." >&2
    exit 2
fi

# Claims record this name, so it has to tell one model from another.
name=$(basename "$model" .gguf | tr -c '[:alnum:]._\n-' -)

cat <<END
Put this in the store's recount.yaml. Once the server is listening, \`recount doctor\` tries it.

backend:
  base_url: http://127.0.0.1:$port/v1
  model: $name
  timeout_seconds: 1800

END

# Recount makes one call at a time by default, and a second slot would halve the context.
exec "$server" "${source[@]}" --alias "$name" --host 127.0.0.1 --port "$port" \
    --ctx-size 8192 --parallel 1 --cache-ram 1024 --reasoning off --no-ui
