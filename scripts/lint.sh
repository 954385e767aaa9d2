#!/usr/bin/env bash
# Every check of form. ./dev lint runs it after the builds, whose compile commands clang-tidy reads.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/setup.sh
source scripts/setup.sh

# tidy PRESET [OPTION...] < files
tidy() {
  local commands=build/lint/$1
  mkdir -p "$commands"
  # Another version of clang cannot read the precompiled headers, and only emcc knows the second option.
  sed -E 's/ -Xclang -include-pch -Xclang [^ ]+//; s/ -Wno-version-check//' \
    "build/$1/compile_commands.json" >"$commands/compile_commands.json"
  shift
  xargs -0 -n 1 -P "$(nproc)" "$toolchain/lint/bin/clang-tidy" --quiet -p "$commands" "$@"
}

step "clang-format"
sources '*.cpp' '*.hpp' | xargs -0 clang-format --dry-run --Werror
step "Prettier"
sources '*.ts' '*.mjs' '*.js' '*.css' '*.html' | xargs -0 prettier --check --log-level warn
step "ShellCheck"
sources dev .ci/run '*.sh' | xargs -0 shellcheck --external-sources
step "tsc"
tsc
step "ESLint"
eslint --max-warnings 0
step "Includes and messages"
node scripts/structure.ts
step "clang-tidy"
# From version 22 it skips system headers, which makes it several times as fast.
once lint scripts/conda-lint.txt create_environment lint scripts/conda-lint.txt
web_only=(web wasm-bindings bench)
sources "${web_only[@]/%//*.cpp}" | tidy wasm --extra-arg-before=--target=wasm32-unknown-emscripten \
  --extra-arg="--sysroot=$EM_CACHE/sysroot" --extra-arg=-Xclang --extra-arg=-iwithsysroot/include/compat
sources 'tests/*.cpp' | tidy sanitize
sources '*.cpp' ':!tests' "${web_only[@]/#/:!}" | tidy native
