#!/usr/bin/env bash
# Roll a model out on a ds4 release in NeMo Gym:
#   gym.sh RELEASE MODEL MODEL_URL NEW_FOLDER [more options for `gym eval run`]
# `proofset` and `gym` must be on the PATH, each from an environment of its own.
set -euo pipefail
release=$1 model=$2 url=$3 work=$4
shift 4

# Gym writes beside its inputs, which would spoil the release.
cp -r "$release/gym/." "$work"

port=${PORT:-8700}
proofset serve --port "$port" &
trap 'kill $!' EXIT
export PROOFSET_SERVE_URL="http://127.0.0.1:$port"

cd "$work"
gym eval run --config config.yaml --split "${SPLIT:-validation}" --output results/rollouts.jsonl \
    --model-type vllm_model --model "$model" --model-url "$url" --model-api-key none "$@"
