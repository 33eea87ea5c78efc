# Sourced by the other scripts: installs what is missing, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

program_packages=(
    g++ cmake ninja-build pkg-config python3-glad
    libglfw3-dev libglm-dev libimgui-dev libstb-dev libhwy-dev libcli11-dev libfmt-dev nlohmann-json3-dev
    libtomlplusplus-dev libpng-dev libjpeg-dev zlib1g-dev libminizip-dev libzstd-dev libxxhash-dev libfast-float-dev libutfcpp-dev
    # RtMidi would take the first JACK, which the tests' server removes, and RtMidi with it.
    liblo-dev librtmidi-dev libjack-jackd2-dev
    libgl1 libegl1 libegl-mesa0 libglx-mesa0 libgl1-mesa-dri ffmpeg fonts-dejavu-core
)
test_packages=(
    catch2 glslang-tools golly mesa-vulkan-drivers libvulkan1
    xvfb xauth openbox xdotool x11-utils x11-xserver-utils xclip imagemagick jackd2
    zip git dpkg-dev file patchelf mandoc desktop-file-utils zsh fish
    python3-dev pybind11-dev python3-numpy python3-pytest python3-matplotlib
    libopenmpi-dev openmpi-bin procps
)

say() {
    echo "chromalife: $*" >&2
}

install_packages() {
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        if [[ ! -x $build/chromalife ]]; then
            say "this is not Debian or Ubuntu, so install your system's versions of these yourself: $*"
        fi
        return
    fi
    local missing=() package
    for package in "$@"; do
        # A package may be installed under a newer name that provides this one.
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] ||
            dpkg-query -W -f '${Status} ${Provides},\n' | grep -E "ok installed.* ${package//+/\\+}[ ,]" >/dev/null ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    say "installing ${missing[*]}"
    local as_root=()
    if ((EUID != 0)); then
        command -v sudo >/dev/null || { say "that needs root, and there is no sudo; install them and try again"; exit 1; }
        as_root=(sudo)
    fi
    # Standard input and output belong to the program.
    "${as_root[@]}" apt-get update -qq </dev/null >&2 || say "some package lists are out of date"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# configure [CMAKE OPTION...]
configure() {
    local generator=()
    [[ -f $build/CMakeCache.txt ]] || ! command -v ninja >/dev/null || generator=(-G Ninja)
    cmake -S "$root" -B "$build" ${generator[@]+"${generator[@]}"} --log-level=WARNING "$@" </dev/null >&2
}

# compile [TARGET]
compile() {
    cmake --build "$build" --parallel "$(getconf _NPROCESSORS_ONLN)" ${1:+--target "$1"} </dev/null |
        { grep -v --line-buffered '^ninja: no work to do\|Re-checking globbed' || true; } >&2
}
