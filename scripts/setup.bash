# Sourced by the other scripts: installs what is missing, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

is_installed() {
    [[ $(dpkg-query -W -f '${Status}' "$1" 2>/dev/null) == *"ok installed"* ]]
}

# RtAudio and RtMidi take either JACK, and each removes the other, so the one that is there stays.
jack_headers=libjack-jackd2-dev jack_server=jackd2
if is_installed libjack0; then
    jack_headers=libjack-dev jack_server=jackd1
fi

oldest_version_of() {
    case $1 in
    g++) echo 4:12 ;;
    cmake) echo 3.22 ;;
    python3-glad) echo 2 ;;
    *) echo 0~ ;;
    esac
}

program_packages=(
    g++ cmake ninja-build pkg-config python3-glad
    libglfw3-dev libglm-dev libimgui-dev libstb-dev libhwy-dev libcli11-dev libfmt-dev nlohmann-json3-dev
    libtomlplusplus-dev libpng-dev libjpeg-dev zlib1g-dev libminizip-dev libzstd-dev libxxhash-dev libfast-float-dev libutfcpp-dev
    libasio-dev liblo-dev librtaudio-dev librtmidi-dev libxext-dev "$jack_headers"
    libgl1 libegl1 libegl-mesa0 libglx-mesa0 libgl1-mesa-dri ffmpeg fonts-dejavu-core
)
test_packages=(
    catch2 glslang-tools golly mesa-vulkan-drivers libvulkan1
    xvfb xauth openbox xdotool x11-utils x11-xserver-utils xclip imagemagick "$jack_server"
    zip git dpkg-dev file patchelf mandoc desktop-file-utils zsh fish
    python3-dev pybind11-dev python3-numpy python3-pytest python3-matplotlib
    libopenmpi-dev openmpi-bin procps
)

say() {
    echo "chromalife: $*" >&2
}

# Ends the script if this system's own packages will not do, before any is installed.
check_versions() {
    local lacking=() package version
    for package in "$@"; do
        if is_installed "$package"; then
            version=$(dpkg-query -W -f '${Version}\n' "$package" | head -n 1)
        else
            version=$(LC_ALL=C apt-cache policy "$package" | awk '$1 == "Candidate:" { print $2 }')
        fi
        if [[ -z $version ]]; then
            lacking+=("no $package")
        elif [[ $version != "(none)" ]] && dpkg --compare-versions "$version" lt "$(oldest_version_of "$package")"; then
            lacking+=("only $package $version")
        fi
    done
    if ((${#lacking[@]} > 0)); then
        say "this system has $(printf '%s, ' "${lacking[@]}")so it cannot be set up from its own packages"
        say "that takes Debian 12 or Ubuntu 24.04, or a later one; third_party/README.md lists what to install by hand"
        exit 1
    fi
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
        if is_installed "$package"; then
            [[ $(oldest_version_of "$package") == 0~ ]] || check_versions "$package"
        else
            dpkg-query -W -f '${Status} ${Provides},\n' | grep -E "ok installed.* ${package//+/\\+}[ ,]" >/dev/null ||
                missing+=("$package")
        fi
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
    check_versions "${missing[@]}"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends --no-remove \
        "${missing[@]}" </dev/null >&2 || {
        say "nothing of yours was removed; if apt would have to, install those yourself and see what it asks"
        exit 1
    }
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
