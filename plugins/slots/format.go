package slots

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"time"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/storage"
)

// A slot's file is an ordinary save, in gzip. Its summary is JSON in the gzip header's extra field,
// so a menu reads only the start of each file, and the two are written as one.

// fieldID names the summary among a header's extra fields, and is followed by its length.
const fieldID, fieldHeader = "TX", 4

// A summary is what a menu shows of a slot.
type summary struct {
	Label string       `json:"label"`
	Time  time.Time    `json:"time"`
	Tick  storage.Tick `json:"tick"`
	// Played is the game time, in seconds.
	Played float64 `json:"played"`
}

func encode(to io.Writer, s summary, app *framework.App) error {
	text, err := json.Marshal(s)
	if err != nil {
		return err
	}
	w, _ := gzip.NewWriterLevel(to, gzip.BestSpeed) // The level is valid.
	w.Extra = append(binary.LittleEndian.AppendUint16([]byte(fieldID), uint16(len(text))), text...)
	return errors.Join(app.Save(w), w.Close())
}

func readSummary(from io.Reader) (s summary, err error) {
	r, err := gzip.NewReader(from)
	if err != nil {
		return s, err
	}
	if len(r.Extra) < fieldHeader || !bytes.HasPrefix(r.Extra, []byte(fieldID)) {
		return s, nil // It is a save that someone has compressed and put there.
	}
	err = json.Unmarshal(r.Extra[fieldHeader:], &s)
	return s, err
}

// ReadSave is framework.ReadSave for a file that may also be a slot's.
func ReadSave(from io.Reader, name string) (*framework.Save, error) {
	const gzipMagic = "\x1f\x8b"
	buffered := bufio.NewReader(from)
	start, err := buffered.Peek(len(gzipMagic))
	if string(start) != gzipMagic && (err == nil || errors.Is(err, io.EOF)) {
		return framework.ReadSave(buffered, name)
	}
	var r io.Reader
	if err == nil {
		r, err = gzip.NewReader(buffered)
	}
	if err != nil {
		return nil, diag.Errorf(diag.Pos{File: name}, "cannot read the save: %v", inPlainWords(err))
	}
	return framework.ReadSave(plainReader{r}, name)
}

// A plainReader gives the errors of gzip in words for a player.
type plainReader struct{ io.Reader }

func (r plainReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	return n, inPlainWords(err)
}

func inPlainWords(err error) error {
	_, corrupt := errors.AsType[flate.CorruptInputError](err)
	if corrupt || errors.Is(err, gzip.ErrChecksum) || errors.Is(err, gzip.ErrHeader) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("it is damaged, or cut short")
	}
	return withoutPath(err)
}
