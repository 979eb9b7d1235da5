//go:build unix

package atomicfile

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestPermissions(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o027))
	name := filepath.Join(t.TempDir(), "save")
	for _, want := range []os.FileMode{0o640, 0o666} {
		must(t, Write(name, text("x")))
		info, err := os.Stat(name)
		must(t, err)
		if info.Mode() != want {
			t.Errorf("got %v, want %v", info.Mode(), want)
		}
		must(t, os.Chmod(name, 0o666))
	}
}

func TestALinkIsWrittenThrough(t *testing.T) {
	dir := t.TempDir()
	link := filepath.Join(dir, "link")
	must(t, os.Symlink("save", link))
	for _, content := range []string{"first", "second"} {
		must(t, Write(link, text(content)))
		expect(t, filepath.Join(dir, "save"), content, 2)
	}
}

func TestAnOpenDescriptorIsWrittenDirectly(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "out"))
	must(t, err)
	must(t, text("before ")(file))
	must(t, Write(fmt.Sprint("/dev/fd/", file.Fd()), text("after")))
	must(t, file.Close())
	expect(t, file.Name(), "before after", 1)
}
