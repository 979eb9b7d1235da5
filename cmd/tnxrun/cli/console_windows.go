package cli

import (
	"os"

	"golang.org/x/sys/windows"
)

// attachConsole lets a GUI program that was started from a terminal print there. With no terminal
// its output goes nowhere, without an error. What has been redirected is left alone. It reports
// whether anyone can see the output.
func attachConsole() (seen bool) {
	seen = true
	const parentProcess = ^uint32(0)
	_, _, _ = windows.NewLazySystemDLL("kernel32.dll").NewProc("AttachConsole").Call(uintptr(parentProcess)) // There may be none.
	for _, stream := range []**os.File{&os.Stdout, &os.Stderr} {
		if isOpen(*stream) {
			continue
		}
		file, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
		if err != nil {
			seen = false
			file, err = os.OpenFile(os.DevNull, os.O_WRONLY, 0)
		}
		if err == nil {
			*stream = file
		}
	}
	return seen
}

func isOpen(file *os.File) bool {
	if file == nil {
		return false
	}
	kind, err := windows.GetFileType(windows.Handle(file.Fd()))
	return err == nil && kind != windows.FILE_TYPE_UNKNOWN
}
