package modzip

import (
	"io/fs"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/tnxrun/tnx/framework/diag"
)

// Limits on an archive.
const (
	maxEntries  = 1 << 14
	maxInflated = 256 << 20
	maxName     = 512
)

// A validator admits an archive's entries one at a time.
type validator struct {
	// entries is by path in lower case, and includes the folders that paths imply.
	entries  map[string]entry
	inflated uint64
}

type entry struct {
	name     string
	isFolder bool
}

func (c *validator) admit(name string, mode fs.FileMode, size uint64) error {
	if err := checkName(name); err != nil {
		return err
	}
	if !norm.NFC.IsNormalString(name) {
		return refuse("remove one of the two", "%q is there twice, with its accents stored in two ways", name)
	}
	if !mode.IsDir() && !mode.IsRegular() {
		return refuse("put the file itself there", "%q is a pipe or a device, and not an ordinary file", name)
	}
	c.inflated += min(size, maxInflated+1)
	if c.inflated > maxInflated {
		return refuse("split the mod into several", "with %q, the files come to more than %d MiB", name, maxInflated>>20)
	}
	for e := (entry{name, mode.IsDir()}); e.name != "."; e = (entry{path.Dir(e.name), true}) {
		key := strings.ToLower(e.name)
		switch first, taken := c.entries[key]; {
		case !taken && len(c.entries) == maxEntries:
			return errTooMany()
		case !taken:
			c.entries[key] = e
		case first.name != e.name:
			return refuse("rename one of them: many systems cannot keep both", "%q and %q differ only in case", first.name, e.name)
		case first.isFolder && e.isFolder:
			return nil
		default:
			return refuse("remove one of the two", "%q is there twice", e.name)
		}
	}
	return nil
}

func checkName(name string) error {
	switch {
	case len(name) > maxName:
		return refuse("use shorter names", "the path %.80q… is longer than %d bytes", name, maxName)
	case !utf8.ValidString(name):
		return refuse("rename the file", "the path %q is not UTF-8", name)
	case strings.Contains(name, `\`):
		return refuse("rename the file: in an archive, that separates folders", "the path %q has a backslash", name)
	case !fs.ValidPath(name) || hasDrive(name):
		return errEscapes(name)
	case strings.ContainsFunc(name, unicode.IsControl):
		return refuse("rename the file", "the path %q has a control character", name)
	}
	return nil
}

func errEscapes(name string) error {
	return refuse(`paths are relative and have no "..": make the archive with tnxrun pack`, "the path %.200q does not stay inside the mod", name)
}

func errTooMany() error {
	return refuse("merge small files, or split the mod into several", "there are more than %d files and folders", maxEntries)
}

func refuse(hint, format string, args ...any) error {
	return diag.Errorf(diag.Pos{}, format, args...).WithHint(hint)
}

// withFile gives an error the file that it is about.
func withFile(file string, err error) error {
	d := diag.From(err)
	d.Pos = diag.Pos{File: file}
	return d
}
