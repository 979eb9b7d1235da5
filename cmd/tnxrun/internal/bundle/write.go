package bundle

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"image"
	"image/png"
	"io"
	"path"

	"github.com/tnxrun/tnx/framework/modzip"
	"github.com/tnxrun/tnx/framework/schema"
)

// A Game is what goes into a bundle.
type Game struct {
	Manifest
	// Sources has every mod that is loaded, and Skip says which of their files to leave out.
	Sources []*schema.Mod
	Skip    func(m *schema.Mod, name string) bool
	// Icon may be nil.
	Icon image.Image
	// Version and Console are for Windows: what the file's properties show, and whether it opens a console.
	Version string
	Console bool
}

// Write writes an executable that plays a game, and returns how many files of mods it has.
// The same runner and game give the same bytes.
func Write(to io.Writer, r *Runner, g Game) (files int, err error) {
	program := r.data
	if r.System != MacOS {
		program = withMark(program)
	}
	if r.System == Windows {
		program, err = forWindows(program, g)
		if err != nil {
			return 0, err
		}
	}
	if _, err := to.Write(program); err != nil {
		return 0, err
	}
	counted := &countingWriter{to: to}
	files, err = writeArchive(counted, g)
	if err == nil {
		_, err = to.Write(append(binary.LittleEndian.AppendUint64(nil, counted.written), magic...))
	}
	return files, err
}

func writeArchive(to io.Writer, g Game) (files int, err error) {
	archive := zip.NewWriter(to)
	manifest, err := json.Marshal(g.Manifest)
	if err == nil {
		err = store(archive, manifestName, manifest)
	}
	if err == nil && g.Icon != nil {
		var icon bytes.Buffer
		err = png.Encode(&icon, g.Icon)
		if err == nil {
			err = store(archive, iconName, icon.Bytes())
		}
	}
	if err != nil {
		return 0, err
	}
	for _, m := range g.Sources {
		names, err := modzip.Add(archive, path.Join(modsDir, m.Name), m, func(name string) bool { return g.Skip(m, name) })
		if err != nil {
			return 0, err
		}
		files += len(names)
	}
	return files, archive.Close()
}

func store(archive *zip.Writer, name string, data []byte) error {
	w, err := archive.Create(name)
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}

type countingWriter struct {
	to      io.Writer
	written uint64
}

func (w *countingWriter) Write(p []byte) (int, error) {
	n, err := w.to.Write(p)
	w.written += uint64(n)
	return n, err
}
