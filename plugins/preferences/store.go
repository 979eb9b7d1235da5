package preferences

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	"github.com/rs/zerolog"
)

// A Store is one game's preferences. It belongs to the goroutine that ticks. The zero value keeps them in memory.
type Store struct {
	// Dir holds a folder for each game, as it holds the profiles. It is created when needed.
	Dir string

	path string // empty until an App has opened the Store, and for a file that must be left alone
	log  zerolog.Logger
	// current has every section, and changed those that the file lacks.
	current, changed sections
	opened           bool
	// misread is set if a section did not have the form that its owner expects.
	misread bool
}

// Get returns a section, or the zero value if there is none. One that does not fit T is a
// warning, and the file is backed up before it is next written.
func Get[T any](s *Store, section string) (value T) {
	if data, ok := s.current[section]; ok {
		if err := json.Unmarshal(data, &value); err != nil {
			s.misread = true
			s.log.Warn().Err(err).Str("file", s.path).Msgf("the preferences for %s cannot be read, so the defaults apply", section)
			return *new(T)
		}
	}
	return value
}

// Set replaces a section. It reaches the disk within about a second while ticks run, and when the App closes.
func Set[T any](s *Store, section string, value T) error {
	data, err := json.Marshal(value)
	if err != nil || bytes.Equal(data, s.current[section]) {
		return err
	}
	if len(data) > maxSectionSize {
		return fmt.Errorf("the preferences for %s cannot exceed %d KiB", section, maxSectionSize>>10)
	}
	if s.current == nil {
		s.current = sections{}
	}
	if s.changed == nil {
		s.changed = sections{}
	}
	s.current[section], s.changed[section] = data, data
	return nil
}

// open reads the file, the first time. No fault of it stops the game.
func (s *Store) open(path string) {
	if s.opened {
		return
	}
	found, err := readFile(path)
	s.opened, s.path, s.current = true, path, found
	switch {
	case errors.Is(err, errDamaged):
		s.log.Warn().Err(err).Str("file", path).Msg("the default preferences apply, and the file will be backed up before it is replaced")
	case err != nil:
		s.path = ""
		s.log.Warn().Err(err).Str("file", path).Msg("the default preferences apply, and changes will not be kept")
	}
}

// flush reads the file again and replaces only the sections that have changed, so that it keeps
// those of another run, and of plugins that this runner lacks.
func (s *Store) flush() error {
	if s.path == "" || len(s.changed) == 0 {
		s.changed = nil
		return nil
	}
	found, err := readFile(s.path)
	if errors.Is(err, errDamaged) || err == nil && s.misread && len(found) > 0 {
		err = backUp(s.path)
	}
	if err != nil {
		return unwritable(s.path, err)
	}
	s.misread = false
	maps.Copy(found, s.changed)
	if err := writeFile(s.path, found); err != nil {
		return err
	}
	s.changed = nil
	return nil
}
