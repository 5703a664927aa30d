# shellcheck shell=bash
# Sourced by the other scripts: moves to the repository's root, and installs what the machine lacks.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit 1

# Mesa complains on every start where this is unset, as in most containers.
export XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-${TMPDIR:-/tmp}}

# Debian's names for what each job needs.
declare -a wanted
packages_for() {
    case $1 in
        building) wanted+=(build-essential pkg-config libasound2-dev libudev-dev) ;;
        drawing) wanted+=(mesa-vulkan-drivers libvulkan1 libegl1 libgl1-mesa-dri) ;;
        windows) wanted+=(libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1) ;;
        window-tests) wanted+=(xvfb xauth xdotool xserver-xorg-video-dummy x11-xserver-utils openbox) ;;
        spreadsheet-tests) wanted+=(libreoffice-calc) ;;
        sound-tests) wanted+=(vorbis-tools flac lame) ;;
        cluster-tests) wanted+=(iproute2 procps libvulkan-dev) ;;
        text-tests) wanted+=(fonts-vlgothic) ;;
        baselines) wanted+=(sqlite3 librecast-dev) ;;
    esac
}

need_rust() {
    if ! command -v cargo >/dev/null && [ -x "$HOME/.cargo/bin/cargo" ]; then
        PATH="$HOME/.cargo/bin:$PATH"
    fi
    if ! command -v cargo >/dev/null; then
        echo "Rowcast needs Rust 1.95 or later. Install it from https://rustup.rs and run this again." >&2
        exit 1
    fi
}

# Takes the names of jobs. Windows and macOS need no packages.
need() {
    need_rust
    [ "$(uname -s)" = Linux ] || return 0
    local job package missing=() as_root=()
    wanted=()
    for job in "$@"; do packages_for "$job"; done
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt. If a step fails, install its equivalents of: ${wanted[*]}" >&2
        return 0
    fi
    for package in "${wanted[@]}"; do
        dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null |
            grep -x installed >/dev/null || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing system packages with apt-get: ${missing[*]}" >&2
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    # One unreachable source fails the update, though the others may hold all that is needed.
    "${as_root[@]}" apt-get update -qq >&2 || true
    if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2; then
        echo "That failed. As root, run: apt-get install ${missing[*]}" >&2
        exit 1
    fi
}
