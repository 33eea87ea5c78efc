# Sourced before each command, with $data naming tests/data.

R() {
    chromalife run --engine cpu "$@"
}

digest() {
    cat "$@" | sha256sum | cut -c 1-32
}

# The size and a digest of the pixels, however they are compressed.
pixels() {
    echo "$(identify -format %wx%h "$1") $(convert "$1" -depth 8 rgb:- | digest)"
}

# Fails unless NAME.png is the stored picture of that name, but for 1 pixel in 200.
looks_as_released() {
    local stored=$data/release/pictures/$1.png unlike
    [[ $(identify -format %wx%h "$1.png") == "$(identify -format %wx%h "$stored")" ]]
    unlike=$(convert "$1.png" "$stored" -compose difference -composite -separate -evaluate-sequence max \
        -threshold 1% -format '%[fx:round(mean*w*h)]' info:)
    ((200 * unlike <= $(identify -format '%[fx:w*h]' "$stored")))
}

# The codec, width, height and number of frames of a video.
frames() {
    ffprobe -v error -count_frames -show_entries stream=codec_name,width,height,nb_read_frames -of csv=p=0 "$1"
}

status_of() {
    "$@" >/dev/null && echo 0 || echo $?
}
