package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func text(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expect checks a file's content, and how many files its folder has.
func expect(t *testing.T, name, want string, files int) {
	t.Helper()
	got, err := os.ReadFile(name)
	must(t, err)
	entries, err := os.ReadDir(filepath.Dir(name))
	must(t, err)
	if string(got) != want || len(entries) != files {
		t.Errorf("got %q among %v, want %q among %d", got, entries, want, files)
	}
}

func TestThePreviousFileStaysUntilTheCommit(t *testing.T) {
	name := filepath.Join(t.TempDir(), "save")
	must(t, Write(name, text("old")))

	full := errors.New("disk full")
	err := Write(name, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<16))
		return full
	})
	if !errors.Is(err, full) || err.Error() != name+": error: cannot write the file: disk full" {
		t.Errorf("got %v", err)
	}
	expect(t, name, "old", 1)

	f, err := Create(name)
	must(t, err)
	expect(t, name, "old", 2)
	f.Abandon()
	expect(t, name, "old", 1)

	must(t, Write(name, text("new")))
	expect(t, name, "new", 1)
}

func TestABadPathFailsAtOnce(t *testing.T) {
	for _, name := range []string{"", t.TempDir(), filepath.Join(t.TempDir(), "absent", "save")} {
		if _, err := Create(name); err == nil {
			t.Errorf("created %q", name)
		}
	}
}
