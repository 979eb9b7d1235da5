package slots

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/tnxrun/tnx/framework"
)

// These keep a script from filling the disk.
const maxSlots, maxBytes = 100, 512 << 20

// listLife is how long a listing is trusted, since a menu asks for one in every frame.
const listLife = time.Second

var errNoSlot = errors.New("there is no such slot")

// A Store is one game's slots. It belongs to the goroutine that ticks. The zero value keeps them in memory.
type Store struct {
	// Dir holds a folder for each game, as it holds the profiles. It is created when needed.
	Dir string

	files    files
	listing  []slot
	listedAt time.Time
	// results has those that no client script has been shown.
	results []result
}

// A slot describes one of the files.
type slot struct {
	summary
	name    string
	damaged bool
}

func (s *Store) open(folder string) {
	switch {
	case s.files != nil:
	case folder == "":
		s.files = memory{}
	default:
		s.files = disk(folder)
	}
}

// addResult drops the oldest where no client script takes them, as when a test asks.
func (s *Store) addResult(r result) {
	s.results = append(s.results[max(len(s.results)-maxWaiting+1, 0):], r)
}

// list returns the slots, the newest first.
func (s *Store) list() []slot {
	if time.Since(s.listedAt) < listLife {
		return s.listing
	}
	s.listing, s.listedAt = nil, time.Now()
	for name := range s.files.sizes() {
		found := slot{name: name, damaged: true}
		if file, err := s.files.open(name); err == nil {
			found.summary, err = readSummary(file)
			found.damaged = errors.Join(err, file.Close()) != nil
		}
		s.listing = append(s.listing, found)
	}
	slices.SortFunc(s.listing, func(a, b slot) int { return cmp.Or(b.Time.Compare(a.Time), cmp.Compare(a.name, b.name)) })
	return s.listing
}

func (s *Store) forgetListing() { s.listedAt = time.Time{} }

func (s *Store) save(app *framework.App, name, label string) error {
	defer s.forgetListing()
	others := s.files.sizes()
	if _, replacing := others[name]; !replacing && len(others) >= maxSlots {
		return fmt.Errorf("there are %d slots already: delete one, or save over it", maxSlots)
	}
	delete(others, name)
	var data bytes.Buffer
	if err := encode(&data, summary{Label: label, Time: time.Now(), Tick: app.Tick(), Played: app.Time()}, app); err != nil {
		return err
	}
	total := int64(data.Len())
	for _, size := range others {
		total += size
	}
	if total > maxBytes {
		return fmt.Errorf("the slots would take more than %d MiB: delete one, or save over it", maxBytes>>20)
	}
	return s.files.write(name, data.Bytes())
}

func (s *Store) read(name string) (*framework.Save, error) {
	file, err := s.files.open(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close() //nolint:errcheck // Nothing was written.
	return ReadSave(file, fileName(name))
}

func (s *Store) delete(name string) error {
	defer s.forgetListing()
	return withoutPath(s.files.remove(name))
}

func withoutPath(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return errNoSlot
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}
