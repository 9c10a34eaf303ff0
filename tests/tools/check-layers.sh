#!/usr/bin/env bash
# usage: check-layers.sh PROJECT_FOLDER
set -euo pipefail
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -r "$1/src/." "$copy"

"$1/tools/check-layers" "$copy"
echo '#include "render/view.h"' >>"$copy/scene/graph/node.h"
if report=$("$1/tools/check-layers" "$copy" 2>&1); then
  exit 1
fi
grep 'scene/graph/node.h.*scene may include only base, math, image, scene' <<<"$report"
