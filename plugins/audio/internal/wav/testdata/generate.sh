#!/bin/sh
# Writes the files here, with sox 14.4.2 and ffmpeg 5.1. The first are 40 frames of a 1 kHz sine at half scale, in every channel.
tone() { name=$1; shift; sox -D -r 8000 -n "$@" "$name.wav" synth 40s sine 1000 vol 0.5; }
tone u8 -b 8 -c 1
tone s16 -b 16 -c 2
tone s24 -b 24 -c 1
tone s32 -b 32 -c 2
tone f32 -e float -b 32 -c 1
tone f64 -e float -b 64 -c 2
tone surround -b 16 -c 6
sox -V1 -D -r 8000 -n -b 16 -c 1 -t wav - synth 40s sine 1000 vol 0.5 | cat >piped.wav

# The rest are compressed sweeps. Each .pcm is every seventh frame of what sox decodes.
sweep() { sox -D -r 8000 -c 2 -n -b 16 -t wav - synth 1200s sine 100/3000 sine 2000/300 vol 0.9 2>/dev/null; }
reference() { # name, channels
	sox -V1 -D "$1.wav" -t raw -e signed -b 16 -L - | sox -D -t raw -e signed -b 16 -L -c "$2" -r 7000 - -t raw -r 1000 "$1.pcm" downsample 7
}
by_sox() { sweep | sox -V1 -D - -c "$2" -e "$3" "$1.wav" && reference "$1" "$2"; }
by_sox mu 1 mu-law
by_sox a 1 a-law
by_sox ima1 1 ima-adpcm
by_sox ima2 2 ima-adpcm
by_sox ms1 1 ms-adpcm
by_sox ms2 2 ms-adpcm
# A pipe leaves the lengths unknown, and a high rate makes the header extensible.
sweep | ffmpeg -v error -i - -c:a adpcm_ms -block_size 256 -bitexact -f wav - | cat >ms_piped.wav
reference ms_piped 2
sweep | ffmpeg -v error -y -i - -af asetrate=96000 -ac 1 -c:a pcm_mulaw -rf64 always -bitexact mu_rf64.wav
ffmpeg -v error -i mu_rf64.wav -f s16le - | sox -D -t raw -e signed -b 16 -L -c 1 -r 7000 - -t raw -r 1000 mu_rf64.pcm downsample 7
