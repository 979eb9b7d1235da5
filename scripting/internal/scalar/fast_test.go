package scalar

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// A call that returns makes the compiler spill the loop's state to memory, for every op.
func TestFastMakesNoCall(t *testing.T) {
	goTool, err := exec.LookPath("go")
	if err != nil {
		t.Skip("it takes the go command")
	}
	listing, err := exec.Command(goTool, "build", "-gcflags=-S", ".").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, listing)
	}
	_, body, _ := strings.Cut(string(listing), "(*Machine).fast STEXT")
	body, _, _ = strings.Cut(body, " STEXT")
	calls := regexp.MustCompile(`\tCALL\t(\S+)`).FindAllStringSubmatch(body, -1)
	if len(calls) == 0 {
		t.Fatal("the listing has not even the checks of bounds")
	}
	// These do not return, or keep the registers, or are on a path that the collector's marking takes.
	harmless := regexp.MustCompile(`^runtime\.(panic|gcWriteBarrier|morestack|wbMove|wbZero)`)
	for _, call := range calls {
		if !harmless.MatchString(call[1]) {
			t.Errorf("fast calls %s", call[1])
		}
	}
}
