# Shared by the scripts in this folder. Source it; do not run it.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/loadpath
# Outside the checkout, so that a fresh clone does not build the engine again.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$cache/target}

build_packages=(gcc libc6-dev pkg-config libasound2-dev)
window_packages=("${build_packages[@]}" libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6 libxrandr2
    libwayland-client0 libwayland-egl1 libegl1 libgl1-mesa-dri fonts-dejavu-core fonts-wqy-microhei)

if ! command -v cargo >/dev/null; then
    echo "Loadpath needs Rust 1.95 or later, and cargo is not on the PATH." >&2
    exit 2
fi

# Installs whichever of these Debian packages are missing. Does nothing on other systems.
need_packages() {
    command -v apt-get >/dev/null || return 0
    local missing=() as_root=(env DEBIAN_FRONTEND=noninteractive) package
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing missing system packages: ${missing[*]}" >&2
    [ "$(id -u)" -eq 0 ] || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -q >&2
    "${as_root[@]}" apt-get install -y -q --no-install-recommends "${missing[@]}" >&2
}

# Installs Python packages into a private environment, whose programs are then in $cache/python/bin.
need_python() {
    need_packages python3-venv
    [ -x "$cache/python/bin/pip" ] || python3 -m venv "$cache/python"
    "$cache/python/bin/pip" install -q --disable-pip-version-check "$@" >&2
}
