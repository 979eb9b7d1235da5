#!/bin/sh
# Makes the fixtures, with sox 14.4.2 and vorbis-tools 1.4.2. Run it in this directory.
# Each .pcm is every seventh frame of what the reference decoder gives, which keeps them small.
set -eu
encode() { # name, rate, channels, quality, effects
	name=$1 format="-r $2 -c $3" quality=$4 raw="-R $2 -C $3"
	shift 4
	sox -R $format -n -b 16 -t raw - "$@" | oggenc -Q -r $raw -q "$quality" -s 1 -o "$name.ogg" -
}
reference() { # name, channels
	pcm="-t raw -e signed -b 16 -L -c $2"
	oggdec -Q -R -o - "$1.ogg" | sox -D $pcm -r 7000 - $pcm -r 1000 "$1.pcm" downsample 7
}
encode mono 8000 1 -1 synth 2001s sine 100/3500
encode stereo 44100 2 4 synth 2500s sine 440 sine 300/9000 gain -6 pad 1500s 1001s
encode surround 48000 6 1 synth 1501s sine 300 sine 500 pinknoise sine 900 square 1300 sine 60 gain -6
encode long 8000 1 -1 synth 5 sine 200 gain -6
vcut long.ogg head.ogg cut.ogg 30001
rm long.ogg head.ogg
go test .. -run TestHandmadeFixture -update
reference mono 1
reference stereo 2
reference surround 6
reference cut 1
reference handmade 2
