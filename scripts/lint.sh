#!/usr/bin/env bash
# Every check of form. ./dev lint runs it after the builds, whose compile commands clang-tidy reads.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/setup.sh
source scripts/setup.sh

sources() { git ls-files -z --cached --others --exclude-standard "$@"; }

# tidy BUILD [OPTION...] < files
tidy() {
  local build=$1
  shift
  xargs -0 -n 1 -P "$(nproc)" clang-tidy --quiet -p "$build" "$@" 2> >(grep -v 'warnings\? generated' >&2)
}

step "clang-format"
sources '*.cpp' '*.hpp' | xargs -0 clang-format --dry-run --Werror
step "ShellCheck"
sources dev .ci/run '*.sh' | xargs -0 shellcheck --external-sources
step "tsc"
tsc
step "ESLint"
eslint --max-warnings 0
step "Includes and messages"
node scripts/structure.ts
step "clang-tidy"
web_only=(web wasm-bindings bench)
sources "${web_only[@]/%//*.cpp}" | tidy build/wasm --extra-arg-before=--target=wasm32-unknown-emscripten \
  --extra-arg="--sysroot=$EM_CACHE/sysroot" --extra-arg=-Xclang --extra-arg=-iwithsysroot/include/compat
sources 'tests/*.cpp' | tidy build/sanitize
sources '*.cpp' ':!tests' "${web_only[@]/#/:!}" | tidy build/native
