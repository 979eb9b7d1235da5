//go:build !windows

package gl

import "github.com/ebitengine/purego"

// lookUp relies on Ebitengine having loaded the library for all to see.
func lookUp(name string) (uintptr, error) { return purego.Dlsym(purego.RTLD_DEFAULT, name) }
