#!/usr/bin/env bash
# Installs the last commit into new environments, from a wheel and from git, and makes a report with each.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/../.." && pwd)
base=$(mktemp -d)
trap 'rm -rf "$base"' EXIT
uv build --quiet --wheel --out-dir "$base" "$checkout"
cd "$base"
for source in "$base"/ekthesi-*.whl "git+file://$checkout"; do
  rm -rf environment home "νέος φάκελος"
  python3 -m venv environment
  if [[ $source == git+* ]]; then
    environment/bin/pip install --quiet "$source"
  else
    uv pip install --quiet --compile-bytecode --python environment/bin/python "$source"
  fi
  mkdir home "νέος φάκελος"
  cd "νέος φάκελος"
  PYTHONPATH=$checkout:$checkout/tests ../environment/bin/python -c \
    'from samples import *; print(csv_text(greek_rows()), end="")' >κριτικές.csv
  HOME=$base/home ../environment/bin/ekthesi run --data κριτικές.csv
  test -s results/report/report.el.pdf
  test -z "$(ls -A "$base/home" | grep -vx .cache)"
  cat results/custom/metrics.csv
  cd ..
done
echo "Both installations made their reports."
