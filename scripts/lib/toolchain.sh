# Sourced by the scripts. Sets REPO, TOOLS, DENO and CONFIG, and fetches what is missing into a
# cache folder outside the source tree, with no root rights.

DENO_VERSION=2.9.6
# The last Deno that can compile with itself as the base, for machines that cannot get `denort`.
BASE_VERSION=1.41.0

# They bound the memory of a long import, which collects its garbage between batches.
V8_FLAGS=--expose-gc,--max-semi-space-size=8
# A very large ledger needs more than Deno's 1.4 GB, and a higher limit alone has every heap grow faster.
V8_FLAGS+=,--max-old-space-size=8192,--heap-growing-percent=35

TARGETS="x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu x86_64-apple-darwin aarch64-apple-darwin"

REPO=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
TOOLS=${SKILL_LEDGER_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/skill-ledger-build}
export DENO_DIR=$TOOLS/deno-dir DENO_NO_UPDATE_CHECK=1 DENO_NO_PACKAGE_JSON=1
mkdir -p "$TOOLS"

say() { printf '%s\n' "$*" >&2; }
die() { say "error: $*"; exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }

case "$(uname -s)-$(uname -m)" in
  Linux-x86_64) NPM_PLATFORM=linux-x64-glibc HOST_TARGET=x86_64-unknown-linux-gnu ;;
  Linux-aarch64) NPM_PLATFORM=linux-arm64-glibc HOST_TARGET=aarch64-unknown-linux-gnu ;;
  Darwin-x86_64) NPM_PLATFORM=darwin-x64 HOST_TARGET=x86_64-apple-darwin ;;
  Darwin-arm64) NPM_PLATFORM=darwin-arm64 HOST_TARGET=aarch64-apple-darwin ;;
  *) die "$(uname -sm) is not supported; build on Linux or macOS, x64 or arm64" ;;
esac

# within SECONDS COMMAND…: macOS has no `timeout`.
within() {
  local limit=$1 job timer status=0
  shift
  "$@" &
  job=$!
  (for _ in $(seq "$limit"); do sleep 1; done; kill "$job") >/dev/null 2>&1 &
  timer=$!
  wait "$job" || status=$?
  kill "$timer" 2>/dev/null || true
  return "$status"
}

# Each source takes a version and an empty folder, and leaves `deno` in that folder.
deno_from_npm() {
  has npm && (cd "$2" && npm pack --silent "@deno/$NPM_PLATFORM@$1" >/dev/null &&
    tar -xzf ./*.tgz --strip-components=1 package/deno)
}

deno_from_release() {
  has curl && has unzip && (cd "$2" && curl -fsSL --connect-timeout 10 -o deno.zip \
    "https://github.com/denoland/deno/releases/download/v$1/deno-$HOST_TARGET.zip" &&
    unzip -q deno.zip)
}

deno_from_conda() {
  has micromamba && micromamba create -q -y -p "$2/env" -c conda-forge "deno=$1" >/dev/null &&
    cp "$2/env/bin/deno" "$2/deno"
}

# get_deno VERSION SOURCE…: prints the path of that Deno.
get_deno() {
  local version=$1 path=$TOOLS/deno-$1 source work
  shift
  for source in "$@"; do
    [ -x "$path" ] && break
    say "Getting Deno $version ($source)…"
    work=$(mktemp -d "$TOOLS/download.XXXXXX")
    if "deno_from_$source" "$version" "$work"; then
      chmod 755 "$work/deno" && mv "$work/deno" "$path"
    fi
    rm -rf "$work"
  done
  [ -x "$path" ] || die "cannot get Deno $version from any of: $*; install npm, or curl and" \
    "unzip, or micromamba, or put that Deno at $path"
  printf '%s\n' "$path"
}

# reachable NAME COMMAND…: whether COMMAND works, remembered for a day.
reachable() {
  local memo=$TOOLS/reachable-$1
  shift
  if [ -z "$(find "$memo" -mtime -1 2>/dev/null)" ]; then
    if within 120 "$@" >/dev/null 2>&1; then echo yes >"$memo"; else echo no >"$memo"; fi
  fi
  [ "$(cat "$memo")" = yes ]
}

# fall_back WHAT INSTEAD: says so, or stops when SKILL_LEDGER_NO_FALLBACK is set.
fall_back() {
  [ -z "${SKILL_LEDGER_NO_FALLBACK:-}" ] ||
    die "$1 is out of reach, and SKILL_LEDGER_NO_FALLBACK is set; check the network, and delete" \
      "$TOOLS/reachable-* to try again today"
  say "warning: $1 is out of reach, so this build uses $2."
}

if has deno && deno --version | grep -q "^deno $DENO_VERSION "; then
  DENO=$(command -v deno)
else
  DENO=$(get_deno "$DENO_VERSION" npm release conda) || exit 1
fi

if reachable jsr "$DENO" cache --no-config --reload jsr:@std/path@1.1.6; then
  CONFIG=$REPO/deno.json
else
  CONFIG=$REPO/deno.offline.json
fi

# compile_js ENTRY TARGET FOLDER: leaves the executable at FOLDER/binary.
compile_js() {
  local entry=$1 target=$2 work=$3 base
  : >"$work/empty.js"
  local compile=("$DENO" compile --quiet --no-config --no-check -A --target "$target")
  if reachable "denort-$target" "${compile[@]}" -o "$work/empty" "$work/empty.js"; then
    "${compile[@]}" --v8-flags="$V8_FLAGS" -o "$work/binary" "$entry"
  elif [ "$target" != "$HOST_TARGET" ]; then
    rm -f "$TOOLS/reachable-denort-$target"
    die "Deno's runtime for $target cannot be downloaded here; build on such a machine, or on one" \
      "that reaches Deno's downloads"
  else
    fall_back "The runtime of Deno $DENO_VERSION" "Deno $BASE_VERSION, which gets no security fixes"
    base=$(get_deno "$BASE_VERSION" conda release)
    DENO_DIR=$work/cache DENORT_BIN=$base "$base" compile --quiet --no-config --no-check -A \
      --unstable-fs --unstable-http --v8-flags="$V8_FLAGS" -o "$work/binary" "$entry"
  fi
  chmod 755 "$work/binary"
}
