package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/atomicfile"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/netplay"
	"github.com/tnxrun/tnx/plugins/profile"
)

// reportDesync shows what differed. It writes the saves only for the first few, so that a host cannot fill the disk.
func (s *sessionRun) reportDesync(d netplay.Desync) {
	const mostWritten = 3
	warning := diag.Warnf(diag.Pos{}, "%v", d).WithHint("tnxrun check and tnxrun verify find most causes")
	keep := func(whose string, save []byte) {
		name := filepath.Join(s.desyncDir, fmt.Sprintf("desync-%d-%s.sav", d.Compared, whose))
		err := os.MkdirAll(s.desyncDir, 0o777)
		if err == nil {
			err = atomicfile.Write(name, func(w io.Writer) error { return s.writeWithoutProfile(w, name, save) })
		}
		note := "wrote " + name
		if err != nil {
			note = diag.From(err).Message
		}
		warning.Notes = append(warning.Notes, note)
	}
	if s.session.Stats().Desyncs <= mostWritten && s.desyncDir != "" {
		keep("joiner", d.Ours)
		keep("host", d.Theirs)
	}
	s.show(diag.List{warning})
	s.warnings = append(slices.Clip(s.warnings), warning)
	if s.display != nil {
		s.display.Tell("Out of step with the host: taking its state")
	}
}

// writeWithoutProfile writes a save of the session. The profile in it is the host's, which a joiner must not keep.
func (s *sessionRun) writeWithoutProfile(to io.Writer, name string, data []byte) error {
	if profile.Empty(s.current.App) {
		_, err := to.Write(data)
		return err
	}
	save, err := framework.ReadSave(bytes.NewReader(data), name)
	if err != nil {
		return err
	}
	w, err := s.worldFrom(s.mods, save)
	if err != nil {
		return err
	}
	profile.Clear(w.App)
	return errors.Join(w.Save(to), w.Close())
}
