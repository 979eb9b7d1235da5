package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/diag"
	"github.com/tnxrun/tnx/plugins/slots"
)

// fileFlags says what a run starts from, and what it keeps.
type fileFlags struct {
	save, load, record, replay, profile string
	acceptLoss                          bool
	seeded                              bool // --seed was given
	// loaded is what --load names, once it has been read. A pipe cannot be read twice.
	loaded *framework.Save
}

func (f *fileFlags) addFileFlags(c *cobra.Command) {
	flags := c.Flags()
	flags.StringVar(&f.save, "save", "", "at the end, save the world to `FILE`")
	flags.StringVar(&f.load, "load", "", "start from the world saved in `FILE`")
	flags.BoolVar(&f.acceptLoss, "accept-loss", false, "load a save, or an edit, even if the mods have no place for some of the data")
	flags.StringVar(&f.record, "record", "", "at the end, write a replay of the run to `FILE`")
	flags.StringVar(&f.replay, "replay", "", "play the replay in `FILE`, and check every tick against it")
	flags.StringVar(&f.profile, "profile", "", "keep the mods' profiles, such as high scores, in `DIR`")
	_ = c.MarkFlagDirname("profile") // It fails only for a flag that does not exist.
}

func (f *flags) validateFiles(c *cobra.Command) error {
	f.seeded = c.Flags().Changed("seed")
	paths := []struct{ flag, path string }{
		{"load", f.load}, {"save", f.save}, {"replay", f.replay}, {"record", f.record},
		{"dump", f.dump}, {"screenshot", f.screenshot}, {"lua-profile", f.luaProfile},
	}
	for i, a := range paths {
		if c.Flags().Changed(a.flag) && a.path == "" {
			return fmt.Errorf("--%s needs the name of a file", a.flag)
		}
		for _, b := range paths[i+1:] {
			if inPlace := a.flag == "load" && b.flag == "save"; !inPlace && sameFile(a.path, b.path) {
				return fmt.Errorf("--%s and --%s name the same file", a.flag, b.flag)
			}
		}
	}
	switch {
	case c.Flags().Changed("profile") && f.profile == "":
		return errors.New("--profile needs the name of a folder")
	case f.replay != "" && f.load != "":
		return errors.New("--replay cannot be used with --load: a replay holds its own start")
	case f.replay != "" && f.record != "":
		return errors.New("--replay cannot be used with --record")
	case f.watch && (f.record != "" || f.replay != ""):
		return errors.New("--watch cannot be used with --record or --replay: a replay holds only one version of the mods")
	case f.acceptLoss && f.load == "" && f.replay == "" && !f.watch && f.headless:
		return errors.New("--accept-loss needs --load or --replay, or else --watch")
	}
	return nil
}

// sameFile is false for a device, which any number of flags can share.
func sameFile(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
	}
	a, errA = filepath.Abs(a)
	b, errB = filepath.Abs(b)
	return errA == nil && errB == nil && a == b
}

// readStart sets the options that the file flags stand for.
func (f *flags) readStart(o *framework.Options) (err error) {
	o.AcceptLoss, o.Record = f.acceptLoss, f.record != ""
	// Options.Seed cannot say that a seed of 0 was asked for.
	switch {
	case f.load != "" && f.loaded == nil:
		f.loaded, err = readFile(f.load, slots.ReadSave)
		if err == nil && f.seeded {
			f.loaded.Seed = f.seed
		}
	case f.replay != "":
		o.Replay, err = readFile(f.replay, framework.ReadReplay)
		if err == nil && f.seeded {
			o.Replay.Seed = f.seed
		}
	}
	o.Save = f.loaded
	return err
}

func readFile[T any](name string, read func(io.Reader, string) (*T, error)) (*T, error) {
	file, err := os.Open(name)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, diag.Errorf(diag.Pos{File: name}, "cannot open the file: %v", failed.Err)
	}
	defer file.Close() //nolint:errcheck // Nothing was written.
	return read(file, name)
}
