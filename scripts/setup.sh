# shellcheck shell=bash
# Installs what the build and the tests need. Sourced by ./dev, from the top of the checkout.

toolchain=$PWD/.toolchain

step() { printf '\033[1m==> %s\033[0m\n' "$*" >&2; }

sources() { git ls-files -z --cached --others --exclude-standard "$@"; }

fail() {
  printf 'dev: %s\n' "$*" >&2
  exit 1
}

# once NAME LIST COMMAND...: runs COMMAND unless it has already succeeded for this content of LIST.
once() {
  local stamp=$toolchain/$1.stamp list=$2
  shift 2
  cmp -s "$list" "$stamp" && return
  "$@"
  cp "$list" "$stamp"
}

as_root() {
  if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

create_environment() {
  command -v micromamba >/dev/null || fail "micromamba is needed; see the README."
  step "Installing $2 from conda-forge"
  rm -rf "${toolchain:?}/$1"
  micromamba create --yes --root-prefix "$toolchain/mamba" --prefix "$toolchain/$1" \
    --override-channels --channel conda-forge --file "$2"
}

install_node_packages() {
  step "Installing npm packages"
  npm ci --ignore-scripts
}

debian_mirror() {
  # shellcheck disable=SC2016 # apt expands this, not the shell
  apt-get indextargets --no-release-info --format '$(REPO_URI)' 2>/dev/null | grep -m 1 '/debian/\?$' || true
}

# Takes libraries that exist only as source from Debian's source packages, with a private apt state.
# Elsewhere CMake fetches their upstream releases.
fetch_debian_sources() {
  local mirror package apt=$toolchain/apt keyring=/usr/share/keyrings/debian-archive-keyring.gpg
  mirror=$(debian_mirror)
  [[ -n $mirror && -f $keyring ]] || return 0
  step "Fetching library sources from Debian"
  rm -rf "$apt" "$toolchain/src"
  mkdir -p "$toolchain/src" "$apt"/{parts,lists/partial,cache/archives/partial}
  cut -d / -f 2 scripts/debian-sources.txt | sort -u |
    sed "s|.*|deb-src [signed-by=$keyring] $mirror & main|" >"$apt/sources.list"
  local private=(-o "Dir::Etc::SourceList=$apt/sources.list" -o "Dir::Etc::SourceParts=$apt/parts"
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt/cache" -o "APT::Sandbox::User=$(id -un)")
  apt-get "${private[@]}" update
  while read -r package; do
    (cd "$apt" && apt-get "${private[@]}" source --download-only "$package")
    (cd "$toolchain/src" && cmake -E tar xf "$apt/${package%/*}"_*.orig.tar.* && mv "${package%/*}"-* "${package%/*}")
  done <scripts/debian-sources.txt
  rm -rf "$apt"
}

set_up_build() {
  mkdir -p "$toolchain"
  once env scripts/conda-build.txt create_environment env scripts/conda-build.txt
  # Emscripten's package pins a binaryen that is too old for the code its own clang writes.
  once binaryen scripts/conda-binaryen.txt create_environment binaryen scripts/conda-binaryen.txt
  export FORKWISE_PREFIX=$toolchain/env
  export PATH=$FORKWISE_PREFIX/bin:$PWD/node_modules/.bin:$PATH
  export EM_BINARYEN_ROOT=$toolchain/binaryen EM_CACHE=$toolchain/emscripten-cache
  export CCACHE_DIR=$toolchain/ccache CCACHE_SLOPPINESS=pch_defines,time_macros
  once sources scripts/debian-sources.txt fetch_debian_sources
  once npm package-lock.json install_node_packages
}

# install_from_debian LIST. Elsewhere, the user installs them.
install_from_debian() {
  local package missing=()
  command -v dpkg-query >/dev/null || return 0
  while read -r package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done <"$1"
  [[ ${#missing[@]} -gt 0 ]] || return 0
  step "Installing ${missing[*]}"
  as_root apt-get update
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${missing[@]}"
}

# The browser, the virtual display and the tools that drive the desktop program in tests.
set_up_display() {
  local program
  install_from_debian scripts/debian-tests.txt
  for program in chromium Xvfb xdotool xwd zenity; do
    command -v "$program" >/dev/null || fail "the tests need $program on the PATH."
  done
}
