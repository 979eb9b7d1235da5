package audio

import (
	"bytes"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/tnxrun/tnx/plugins/audio/internal/pcm"
)

// Files that are joined end to end make a long one, any stretch of which must be that of the short one.
func TestAnyStretchOfAStreamIsThatOfTheWhole(t *testing.T) {
	for _, name := range []string{"vorbis/testdata/stereo.ogg", "vorbis/testdata/cut.ogg", "mp3/testdata/mpeg1.mp3", "mp3/testdata/mpeg2.mp3"} {
		file, err := os.ReadFile("internal/" + name)
		must(t, err)
		whole, err := decodeByContent(file)
		must(t, err)
		long, err := decodeByContent(bytes.Repeat(file, pcm.MaxWhole/len(whole.Samples)+1))
		must(t, err)
		random, frames := rand.New(rand.NewPCG(1, 2)), len(whole.Samples)/whole.Channels
		for range 10 {
			from, n := random.IntN(10*frames), random.IntN(frames)
			got, err := long.Stream.Read(int64(from), n)
			if want := slices.Repeat(whole.Samples, 2)[from%frames*whole.Channels:][:n*whole.Channels]; err != nil || !slices.Equal(got.Samples, want) {
				t.Fatalf("%s: %d frames from %d differ (%v)", name, n, from, err)
			}
		}
	}
}
