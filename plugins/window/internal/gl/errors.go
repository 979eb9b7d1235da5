package gl

import (
	"cmp"
	"errors"
	"fmt"
)

// A driverError is a code from glGetError.
type driverError enum

const outOfMemory driverError = 0x0505

var errorNames = map[driverError]string{
	0x0500: "invalid enum", 0x0501: "invalid value", 0x0502: "invalid operation",
	outOfMemory: "out of memory", 0x0506: "invalid framebuffer operation", 0x0507: "context lost",
}

func (e driverError) Error() string {
	return fmt.Sprintf("OpenGL error %#04x, %s", uint32(e), cmp.Or(errorNames[e], "unknown"))
}

// takeError clears the driver's errors, and returns the first, or outOfMemory if that is among them.
func (g *api) takeError() (err error) {
	const mostFlags = 8 // A context that is lost may report so for ever.
	for range mostFlags {
		code := g.getError()
		if code == 0 {
			break
		}
		if err == nil || code == outOfMemory {
			err = code
		}
	}
	return err
}

// allocate runs calls that ask the driver for memory, and says what for if it refuses.
func (g *api) allocate(what string, calls func()) error {
	if err := g.check("before making " + what); err != nil {
		return err
	}
	calls()
	if err := g.takeError(); err != nil {
		return fmt.Errorf("the driver cannot make %s: %w", what, err)
	}
	return nil
}

// check reads the errors of the calls since the last check, which may be Ebitengine's, as that reads
// none. It fails if memory ran out. The picture may be whole after any other error, so that is a warning.
func (g *api) check(when string) error {
	err := g.takeError()
	if err == nil {
		return nil
	}
	located := fmt.Errorf("%s: %w", when, err)
	if errors.Is(err, outOfMemory) {
		return located
	}
	if !g.warned[err] {
		g.warned[err] = true
		g.warn(located)
	}
	return nil
}
