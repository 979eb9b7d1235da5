#!/bin/sh
# Makes the fixtures, with sox 14.4.2, LAME 3.100 and ffmpeg 5.1. Run it in this directory.
# Each .pcm is every seventh frame of what ffmpeg decodes, which keeps them small.
set -eu
encode() { # name, rate, channels, LAME's options
	name=$1 rate=$2 channels=$3
	shift 3
	# Bursts of noise make the encoder use short blocks and the reservoir.
	sox -R -r "$rate" -c 2 -n -b 16 -c "$channels" in.wav synth 300s whitenoise pinknoise gain -3 pad 1000s 700s repeat 1
	lame --quiet --resample "$(echo "$rate" | sed 's/...$/.&/')" "$@" in.wav "$name.mp3"
	rm in.wav
	pcm="-t raw -e signed -b 16 -L -c $channels"
	ffmpeg -v error -i "$name.mp3" -f s16le - | sox -D $pcm -r 7000 - $pcm -r 1000 "$name.pcm" downsample 7
}
encode mpeg1 44100 2 -m f -b 96
encode crc 48000 1 -p -V 5
encode mpeg2 22050 2 -m f -b 64
encode mpeg25 11025 2 -m f -b 32
# Half a second, with no frame that says so.
sox -R -r 32000 -n -b 16 -t raw - synth 0.5 sine 440 vol 0.5 | lame --quiet -r -s 32 -m m -b 32 --resample 32 -t - bare.mp3
