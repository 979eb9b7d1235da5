package netplay

import (
	"bytes"
	"compress/flate"
	"errors"
	"io"

	"github.com/tnxrun/tnx/framework"
)

// snapshotOf returns a save, compressed: on a lossy link, its size is most of the time that joining takes.
func snapshotOf(app *framework.App) ([]byte, error) {
	var snapshot bytes.Buffer
	w, _ := flate.NewWriter(&snapshot, flate.BestSpeed) // The level is valid.
	err := errors.Join(app.Save(w), w.Close())
	return snapshot.Bytes(), err
}

// load returns a new App that starts from a snapshot. It copies the save in that to a writer.
func (j *joiner) load(snapshot []byte, copyTo io.Writer) (*framework.App, error) {
	save, err := framework.ReadSave(io.TeeReader(flate.NewReader(bytes.NewReader(snapshot)), copyTo), "the host's snapshot")
	if err != nil {
		return nil, err
	}
	return j.config.Load(save)
}
