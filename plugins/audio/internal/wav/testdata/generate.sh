#!/bin/sh
# Writes the files here: 40 frames of a 1 kHz sine at half scale, in every channel.
tone() { name=$1; shift; sox -D -r 8000 -n "$@" "$name.wav" synth 40s sine 1000 vol 0.5; }
tone u8 -b 8 -c 1
tone s16 -b 16 -c 2
tone s24 -b 24 -c 1
tone s32 -b 32 -c 2
tone f32 -e float -b 32 -c 1
tone f64 -e float -b 64 -c 2
tone surround -b 16 -c 6
tone adpcm -e ima-adpcm -c 1
sox -V1 -D -r 8000 -n -b 16 -c 1 -t wav - synth 40s sine 1000 vol 0.5 | cat >piped.wav
