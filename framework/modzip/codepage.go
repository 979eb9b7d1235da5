package modzip

import (
	"archive/zip"
	"io"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/unicode/norm"

	"github.com/tnxrun/tnx/framework/textfile"
)

// codePages has those that Windows writes names in. The format's own comes first.
var codePages = []encoding.Encoding{
	charmap.CodePage437, charmap.CodePage850, charmap.CodePage852, charmap.CodePage866, charmap.CodePage862,
	charmap.Windows1252, charmap.Windows1251, charmap.Windows874,
	japanese.ShiftJIS, simplifiedchinese.GBK, traditionalchinese.Big5, korean.EUCKR,
}

// Limits on the evidence for a code page.
const (
	maxSamples    = 16
	maxSourceText = 4 << 20
)

// chooseCodePage returns the code page of the legacy names. An archive does not record it, but a
// mod names its files in its own TOML and Lua: the right one turns the most names into words
// that are found there. A tie goes to the earlier.
func chooseCodePage(legacy, all []*zip.File) encoding.Encoding {
	text := sourceText(all)
	best, most := codePages[0], 0
	for _, page := range codePages {
		found := 0
		for _, word := range sampleWords(page, legacy) {
			if strings.Contains(text, word) {
				found++
			}
		}
		if found > most {
			best, most = page, found
		}
	}
	return best
}

// sampleWords returns the first few parts of the paths that are not ASCII, without their extensions.
func sampleWords(page encoding.Encoding, legacy []*zip.File) (words []string) {
	for _, f := range legacy[:min(len(legacy), maxEntries)] {
		for part := range strings.SplitSeq(tidy(decode(page, f.Name[:min(len(f.Name), maxName)])), "/") {
			word := strings.TrimSuffix(part, path.Ext(part))
			if utf8.RuneCountInString(word) < len(word) && !slices.Contains(words, word) {
				words = append(words, word)
			}
			if len(words) == maxSamples {
				return words
			}
		}
	}
	return words
}

// sourceText returns the start of the archive's TOML and Lua, joined. A file that cannot be read
// is reported when it is needed, and adds nothing here.
func sourceText(all []*zip.File) string {
	var text strings.Builder
	room := int64(maxSourceText)
	for _, extension := range []string{".toml", ".lua"} {
		for _, f := range all {
			if room > 0 && strings.HasSuffix(f.Name, extension) {
				data, _ := readStart(f, room)
				text.Write(textfile.Decode(data))
				room -= max(int64(len(data)), maxSourceText/1024) // Opening one has a cost too.
			}
		}
	}
	return norm.NFC.String(text.String())
}

func readStart(f *zip.File, size int64) ([]byte, error) {
	content, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close() //nolint:errcheck // Nothing was written.
	return io.ReadAll(io.LimitReader(content, size))
}

func decode(page encoding.Encoding, name string) string {
	decoded, _ := page.NewDecoder().String(name) // A byte that the page lacks becomes U+FFFD.
	return decoded
}
