package audio

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"

	"github.com/tnxrun/tnx/plugins/audio/internal/mp3"
	"github.com/tnxrun/tnx/plugins/audio/internal/pcm"
	"github.com/tnxrun/tnx/plugins/audio/internal/tag"
	"github.com/tnxrun/tnx/plugins/audio/internal/vorbis"
	"github.com/tnxrun/tnx/plugins/audio/internal/wav"
)

// foreignFormats are well known and cannot be played. Those inside Ogg or WAV are named by their decoders.
var foreignFormats = [...]struct {
	at          int
	magic, name string
}{
	{0, "fLaC", "FLAC"}, {4, "ftyp", "MP4 (M4A)"}, {0, "FORM", "AIFF"}, {0, "caff", "CAF"}, {0, ".snd", "AU"},
	{0, "\xff\xf0", "AAC"}, {0, "\xff\xf1", "AAC"}, {0, "\xff\xf8", "AAC"}, {0, "\xff\xf9", "AAC"}, {0, "ADIF", "AAC"},
	{0, "\x1a\x45\xdf\xa3", "WebM or Matroska"}, {0, "\x30\x26\xb2\x75", "WMA"}, {0, "\x0b\x77", "AC-3"}, {0, "#!AMR", "AMR"},
	{0, "wvpk", "WavPack"}, {0, "MAC ", "Monkey's Audio"}, {0, "RIFX", "big-endian WAV"}, {0, "riff", "Wave64"}, {8, "AVI ", "AVI"},
	{0, "MThd", "MIDI"}, {0, "Extended Module", "XM"}, {0, "IMPM", "Impulse Tracker"},
}

var webPage = regexp.MustCompile(`(?i)^\s*<(!doctype )?html`)

// decodeByContent does not go by the extension, since a file is often renamed without being converted.
func decodeByContent(file []byte) (pcm.Sound, error) {
	content := file
	if bytes.HasPrefix(file, []byte("ID3")) {
		content = file[tag.Skip(file, 0):]
	}
	has := func(at int, magic string) bool {
		return bytes.HasPrefix(content[min(at, len(content)):], []byte(magic))
	}
	switch {
	case has(0, "OggS"):
		return vorbis.Decode(file, maxSamples)
	case (has(0, "RIFF") || has(0, "RF64") || has(0, "BW64")) && !has(8, "AVI "):
		return wav.Decode(content, maxSamples)
	case has(0, "version https://git-lfs"):
		return pcm.Sound{}, errors.New("it is a Git LFS pointer, and the sound itself was not fetched")
	case webPage.Match(content[:min(len(content), 512)]):
		return pcm.Sound{}, errors.New("it is a web page, and the sound itself was not downloaded")
	case len(file) == 0:
		return pcm.Sound{}, errors.New("it is empty")
	case len(content) == 0:
		return pcm.Sound{}, errors.New("it has an ID3 tag and nothing after it")
	}
	for _, f := range foreignFormats {
		if has(f.at, f.magic) {
			return pcm.Sound{}, fmt.Errorf("it is in the %s format", f.name)
		}
	}
	// MP3 comes last, as it has no signature and may start anywhere.
	s, err := mp3.Decode(file, maxSamples)
	if errors.Is(err, mp3.ErrNoFrames) {
		return s, errors.New("it is not a WAV, Ogg or MP3 file")
	}
	return s, err
}
