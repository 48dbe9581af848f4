# shellcheck shell=bash
# Sourced by the other scripts: finds the checkout and Rust, and installs the system packages that are missing.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# Outside the checkout, so that a second clone does not compile Bevy again.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/hollow-spiral/target}

# Cargo goes by file times, so it would take another clone's later build for this one's. All else depends on these three.
if [ "$(cat "$CARGO_TARGET_DIR/checkout" 2>/dev/null)" != "$root" ]; then
  touch -c "$root"/{shared,migrations,common}/src/lib.rs && mkdir -p "$CARGO_TARGET_DIR" &&
    echo "$root" >"$CARGO_TARGET_DIR/checkout" || true
fi

# Debian's names.
base_packages=(gcc libc6-dev)
client_packages=(pkg-config libasound2-dev libudev-dev libwayland-dev libxkbcommon-dev
  libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2)
test_packages=(xvfb xdotool strace chromium caddy)

if ! command -v cargo >/dev/null; then
  PATH=$HOME/.cargo/bin:$PATH
  command -v cargo >/dev/null || {
    echo "error: Rust is not installed; get version 1.95 or later from https://rustup.rs" >&2
    exit 1
  }
fi

# Installs the named packages that are missing. Where it cannot, it names them and lets the build try anyway.
need() {
  [ "$(uname)" = Linux ] || return 0
  if ! command -v apt-get >/dev/null; then
    echo "If the build fails, install your system's equivalents of these Debian packages: $*" >&2
    return 0
  fi
  local package missing=() as_root=()
  for package; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing ${missing[*]}" >&2
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  {
    "${as_root[@]}" apt-get update -qq &&
      "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
  } >&2 </dev/null || echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
}

# Runs npm in web/, after installing Node.js and the packages of the lock file if they are missing.
in_web() {
  command -v npm >/dev/null || need nodejs npm
  (cd "$root/web" && { [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci >&2; } && npm "$@")
}

# Runs cargo on the checkout, from any folder.
in_checkout() {
  (cd "$root" && cargo "$@")
}
