package preferences

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/cespare/xxhash/v2"

	"github.com/tnxrun/tnx/framework/atomicfile"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/framework/textfile"
)

const (
	fileName                    = "preferences.json"
	formatName, formatVersion   = "tnx-preferences", 1
	maxSectionSize, maxFileSize = 256 << 10, 16 << 20
)

var errDamaged = errors.New("the file is damaged")

type sections map[string]json.RawMessage

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type document struct {
	header
	Sections sections `json:"sections"`
}

// readFile never returns a nil map. A file that is missing has no sections.
func readFile(path string) (sections, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return sections{}, nil
	case err != nil:
		return sections{}, err
	case !info.Mode().IsRegular() || info.Size() > maxFileSize:
		return sections{}, fmt.Errorf("it is not an ordinary file of at most %d MiB", maxFileSize>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return sections{}, err
	}
	return decode(data)
}

func decode(data []byte) (sections, error) {
	var d document
	err := json.Unmarshal(textfile.Decode(data), &d) // It fills in the header even if a later version's sections do not fit.
	switch {
	case d.Format == formatName && d.Version > formatVersion:
		return sections{}, errors.New("a newer version of the game wrote the file")
	case err != nil:
		return sections{}, fmt.Errorf("%w: %w", errDamaged, err)
	case d.header != header{formatName, formatVersion} || d.Sections == nil:
		return sections{}, fmt.Errorf("%w: it lacks the format, the version or the sections", errDamaged)
	}
	return d.Sections, nil
}

func writeFile(path string, content sections) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return unwritable(path, err)
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(document{header{formatName, formatVersion}, content})
	})
}

// backUp names the copy by its content, so that it replaces no other and the same one is not kept twice.
func backUp(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return atomicfile.Write(fmt.Sprintf("%s.%08x.bak", path, uint32(xxhash.Sum64(data))), func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func unwritable(path string, cause error) error {
	return diag.Errorf(diag.Pos{File: path}, "cannot write the file: %v", cause).WithHint("use another profile folder")
}
