package gl

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	opengl32       = windows.NewLazySystemDLL("opengl32.dll")
	getProcAddress = opengl32.NewProc("wglGetProcAddress")
)

// lookUp asks the driver first. The functions of OpenGL 1.1 are only in the system's library.
func lookUp(name string) (uintptr, error) {
	text := append([]byte(name), 0)
	// Some drivers give small numbers or -1 for a failure.
	if address, _, _ := getProcAddress.Call(uintptr(unsafe.Pointer(&text[0]))); address+1 > 4 {
		return address, nil
	}
	proc := opengl32.NewProc(name)
	if err := proc.Find(); err != nil {
		return 0, err
	}
	return proc.Addr(), nil
}
