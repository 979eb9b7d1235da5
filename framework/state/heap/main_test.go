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
	flag.Parse()
	if testing.Short() { // Rapid would then run too few checks to reach every state.
		_ = flag.Set("rapid.checks", "500")
	}
	m.Run()
}
