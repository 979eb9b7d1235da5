package heap

import (
	"flag"
	"testing"
)

// TestMain makes rapid repeatable. Flags on the command line still win.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"seed": "1", "checks": "100", "steps": "80", "nofailfile": "true"} {
		if err := flag.Set("rapid."+name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}
