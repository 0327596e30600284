#!/usr/bin/env bash
# Build the kernel with AddressSanitizer and UndefinedBehaviorSanitizer, and run its tests.
# The kernel's arrays are members of one object, so it takes the bounds check to see between them.
set -euo pipefail
cd "$(dirname "$0")/.."
python=${PYTHON:-python3}
build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT

mkdir "$build/source"
git ls-files -z | xargs -0 cp --parents -t "$build/source"
sanitize="-fsanitize=address,undefined -fno-sanitize-recover=all"
CC=gcc CFLAGS="-O1 -g -fwrapv $sanitize" LDFLAGS="$sanitize" \
    "$python" -m pip install --quiet --no-deps --target "$build/site" "$build/source"

export PYTHONPATH="$build/site" PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0
runtime=$(gcc -print-file-name=libasan.so)
LD_PRELOAD=$runtime "$python" -c "
import qwirkle_rules as qr
assert qr.backend() == 'compiled' and qr.__file__.startswith('$build'), 'The build failed.'"
LD_PRELOAD=$runtime "$python" -m pytest -q --capture=sys tests/core tests/bots \
    tests/adapters/test_afterstates.py tests/adapters/test_actions.py tests/adapters/test_observations.py "$@"
