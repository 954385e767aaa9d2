#!/usr/bin/env bash
# Every check of form. ./dev lint runs it after the builds, whose compile commands clang-tidy reads.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/setup.sh
source scripts/setup.sh

# Checks the units that a preset compiles from the folders that match a pattern.
# tidy PRESET FOLDERS [OPTION...]
tidy() {
  local commands=build/lint/$1 ours="$PWD/(build/$1/)?($2)/"
  mkdir -p "$commands"
  # Only emcc knows this option.
  sed 's/ -Wno-version-check//' "build/$1/compile_commands.json" >"$commands/compile_commands.json"
  shift 2
  node -p "require('./$commands/compile_commands.json').map((unit) => unit.file).join('\n')" | grep -E "^$ours" |
    xargs -d '\n' -n 1 -P "$(nproc)" "$toolchain/lint/bin/clang-tidy" --quiet -p "$commands" "$@"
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
tidy wasm 'web|wasm-bindings|bench' --extra-arg-before=--target=wasm32-unknown-emscripten \
  --extra-arg="--sysroot=$EM_CACHE/sysroot" --extra-arg=-Xclang --extra-arg=-iwithsysroot/include/compat
# Under this version doctest would number its cases by their lines, which repeat within a unit.
tidy native 'tests|core|host|cli|ui|desktop' --extra-arg=-DDOCTEST_COUNTER=__COUNTER__ --extra-arg=-Wno-c2y-extensions
