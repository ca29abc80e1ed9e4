#!/usr/bin/env bash
# Installs the committed code outside the checkout, in both ways, and runs the demo and `embed` from each.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
"${PYTHON:-python3}" -m venv venv
source venv/bin/activate
git clone --quiet "$checkout" clone
pip wheel --quiet --no-deps --wheel-dir dist ./clone
for package in dist/*.whl "git+file://$checkout"; do
    pip uninstall --quiet --yes mentionvec
    HNSWLIB_NO_NATIVE=1 pip install --quiet --constraint "$checkout/envs/requirements.txt" "$package"
    (
        cd "$(mktemp -d -p "$scratch")"
        time mentionvec run --quiet all
        test -s reports/demo/index.html
        printf '%s\n' banana cherry hammer > words.txt
        mentionvec embed --words words.txt -o vectors.txt --cache cache
        mentionvec neighbours vectors.txt banana
    )
    echo "works: $package"
done
