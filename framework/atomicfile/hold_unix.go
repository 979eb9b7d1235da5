//go:build linux || darwin || freebsd || netbsd || openbsd

package atomicfile

import (
	"os"
	"syscall"
)

// hold takes a lock on a file, which ends with the process. Where the file system has no locks,
// removeUnlessHeld cannot take one either.
func hold(name string) (release func()) {
	release, _ = lock(name, syscall.LOCK_EX)
	return release
}

func removeUnlessHeld(name string) {
	release, locked := lock(name, syscall.LOCK_EX|syscall.LOCK_NB)
	defer release()
	if locked {
		_ = os.Remove(name) // It may be another user's.
	}
}

func lock(name string, how int) (release func(), locked bool) {
	file, err := os.OpenFile(name, os.O_WRONLY, 0) // NFS locks only a file that is open for writing.
	if err != nil {
		return func() {}, false
	}
	return func() { _ = file.Close() }, syscall.Flock(int(file.Fd()), how) == nil
}
