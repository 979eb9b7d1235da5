package main

import (
	"bufio"
	"encoding/binary"
	"encoding/hex"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestWindow opens real windows, on a display of its own.
func TestWindow(t *testing.T) {
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil && os.Getenv("TNX_REQUIRE_REFERENCE") == "" {
			t.Skipf("%s is not installed", tool)
		}
	}
	scripts, err := filepath.Glob("testdata/window/*.txtar")
	if err != nil || len(scripts) == 0 {
		t.Fatal("there are no scripts:", err)
	}
	params := scriptParams(t)
	setUp := params.Setup
	params.Dir, params.Files = "", scripts
	params.Setup = func(env *testscript.Env) error {
		display, err := startDisplay(env)
		env.Setenv("DISPLAY", display)
		env.Setenv("XDG_CONFIG_HOME", env.WorkDir)
		env.Setenv("PULSE_SERVER", "unix:"+filepath.Join(env.WorkDir, "no-pulse"))
		env.Setenv("ALSA_CONFIG_PATH", filepath.Join(env.WorkDir, "alsa.conf"))
		if err != nil {
			return err
		}
		return setUp(env)
	}
	testscript.Run(t, params)
}

// startDisplay keeps the screen's pixels in the script's folder.
func startDisplay(env *testscript.Env) (string, error) {
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-fbdir", env.WorkDir, "-nolisten", "tcp", "-noreset")
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		return "", err
	}
	env.Defer(func() { _, _ = server.Process.Signal(os.Interrupt), server.Wait() })
	number, err := bufio.NewReader(out).ReadString('\n')
	return ":" + strings.TrimSpace(number), err
}

func integer(ts *testscript.TestScript, text string) int {
	n, err := strconv.Atoi(text)
	ts.Check(err)
	return n
}

// pixel X Y RRGGBB waits for a pixel of the screen to be near a colour.
func pixel(ts *testscript.TestScript, _ bool, args []string) {
	want, err := hex.DecodeString(args[2])
	ts.Check(err)
	var got []byte
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		// An X window dump is a header of big-endian words, a colour map, and then the rows.
		dump := []byte(ts.ReadFile("Xvfb_screen0"))
		word := func(i int) int { return int(binary.BigEndian.Uint32(dump[4*i:])) }
		at := word(0) + 12*word(19) + integer(ts, args[1])*word(12) + 4*integer(ts, args[0])
		got = []byte{dump[at+2], dump[at+1], dump[at]}
		if distance(got, want) <= 8 {
			return
		}
	}
	ts.Fatalf("the pixel stayed %x", got)
}

func distance(a, b []byte) (most int) {
	for i := range a {
		most = max(most, int(max(a[i], b[i])-min(a[i], b[i])))
	}
	return most
}

// alike A B requires that at most one pixel in 200 differs clearly between two PNG files.
func alike(ts *testscript.TestScript, negate bool, args []string) {
	var pictures [2]*image.RGBA
	for i := range pictures {
		decoded, err := png.Decode(strings.NewReader(ts.ReadFile(args[i])))
		ts.Check(err)
		pictures[i] = decoded.(*image.RGBA)
	}
	if pictures[0].Rect != pictures[1].Rect {
		ts.Fatalf("the sizes are %v and %v", pictures[0].Rect, pictures[1].Rect)
	}
	differing, all := 0, len(pictures[0].Pix)/4
	for i := range all {
		if distance(pictures[0].Pix[4*i:][:4], pictures[1].Pix[4*i:][:4]) > 12 {
			differing++
		}
	}
	ts.Logf("%d of %d pixels differ", differing, all)
	if (differing*200 <= all) == negate {
		ts.Fatalf("likeness wanted: %v", !negate)
	}
}
