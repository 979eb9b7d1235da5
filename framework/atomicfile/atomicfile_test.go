package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tnxrun/tnx/framework/diag"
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
	if f.Commit(text("late")) == nil {
		t.Error("an abandoned file was committed")
	}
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

func TestAFailedRenameKeepsTheContent(t *testing.T) {
	name := filepath.Join(t.TempDir(), "save")
	f, err := Create(name)
	must(t, err)
	must(t, os.Mkdir(name, 0o700)) // No system renames a file over a folder.
	err = f.Commit(text("new"))
	if err == nil || !strings.Contains(diag.From(err).Hint, "is in "+name+".unsaved:") {
		t.Errorf("got %v", err)
	}
	expect(t, name+".unsaved", "new", 2)
}

func TestOnlyLeftoversAreRemoved(t *testing.T) {
	dir, old := t.TempDir(), time.Now().Add(-time.Hour)
	for _, name := range []string{".other.x1" + temporarySuffix, ".save.backup"} {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte("half"), 0o600))
		must(t, os.Chtimes(filepath.Join(dir, name), old, old))
	}
	must(t, Write(filepath.Join(dir, "slow"), func(w io.Writer) error {
		must(t, Write(filepath.Join(dir, "save"), text("quick")))
		return text("slow")(w)
	}))
	expect(t, filepath.Join(dir, "slow"), "slow", 3)
	expect(t, filepath.Join(dir, ".save.backup"), "half", 3)
}
