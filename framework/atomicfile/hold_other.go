//go:build !(linux || darwin || freebsd || netbsd || openbsd)

package atomicfile

import (
	"os"
	"time"
)

// heldFor covers the time from closing a file to the last try at renaming it.
const heldFor = time.Minute

// hold has nothing to take: Windows does not remove a file that is open, and heldFor does the rest.
func hold(string) (release func()) { return func() {} }

func removeUnlessHeld(name string) {
	if info, err := os.Lstat(name); err == nil && time.Since(info.ModTime()) > heldFor {
		_ = os.Remove(name) // It may be open.
	}
}
