package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/sys/cpu"
)

var update = flag.Bool("update", false, "rewrite the expected output in the scripts")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"tnxrun": main}) }

func TestScripts(t *testing.T) { testscript.Run(t, scriptParams(t)) }

func scriptParams(t *testing.T) testscript.Params {
	repository, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	return testscript.Params{
		Dir: "testdata", RequireExplicitExec: true, UpdateScripts: *update,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status, "json": matchJSON, "await": await, "launch": launch, "expect": expect, "finish": finish,
			"pixel": pixel, "alike": alike, "pprof": pprof, "shorten": shorten,
		},
		Setup: func(env *testscript.Env) error {
			env.Values[launchedKey{}] = &launched{}
			env.Setenv("REPOSITORY", repository)
			env.Setenv("SIMD", map[bool]string{true: "avx2", false: "off"}[cpu.X86.HasAVX2])
			return nil
		},
	}
}

// shorten FILE N cuts off a file's last bytes.
func shorten(ts *testscript.TestScript, _ bool, args []string) {
	info, err := os.Stat(ts.MkAbs(args[0]))
	ts.Check(err)
	lost, err := strconv.ParseInt(args[1], 10, 64)
	ts.Check(err)
	ts.Check(os.Truncate(ts.MkAbs(args[0]), info.Size()-lost))
}

// status N ARGS... runs tnxrun and requires an exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if exit, ok := errors.AsType[*exec.ExitError](ts.Exec("tnxrun", args[1:]...)); ok {
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] || strings.Contains(ts.ReadFile("stderr"), "goroutine ") {
		ts.Fatalf("exit status %d, want %s and no panic", got, args[0])
	}
}

// json PATH=REGEXP... requires that standard output is one JSON value, and matches
// parts of it. The last match is left in $MATCH.
func matchJSON(ts *testscript.TestScript, negate bool, args []string) {
	var root any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &root))
	for _, arg := range args {
		path, pattern, _ := strings.Cut(arg, "=")
		at := root
		for key := range strings.SplitSeq(path, ".") {
			object, _ := at.(map[string]any)
			list, _ := at.([]any)
			if i, err := strconv.Atoi(key); err == nil && i < len(list) {
				at = list[i]
				continue
			}
			at = object[key]
			if at == nil {
				ts.Fatalf("there is no %s", path)
			}
		}
		text := fmt.Sprint(at)
		if number, ok := at.(float64); ok {
			text = strconv.FormatFloat(number, 'f', -1, 64)
		}
		if regexp.MustCompile("^(?:"+pattern+")$").MatchString(text) == negate {
			ts.Fatalf("%s is %s; match with %s wanted: %v", path, text, pattern, !negate)
		}
		ts.Setenv("MATCH", text)
	}
}

// pprof ARGS... runs go tool pprof. Unlike exec, it keeps the environment, in which go finds its cache.
func pprof(ts *testscript.TestScript, _ bool, args []string) {
	cmd := exec.Command("go", append([]string{"tool", "pprof", "-nodefraction=0"}, args...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = ts.MkAbs("."), ts.Stdout(), ts.Stderr()
	ts.Check(cmd.Run())
}

// await GLOB waits for a file to appear.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if found, _ := filepath.Glob(ts.MkAbs(args[0])); len(found) > 0 {
			return
		}
	}
	ts.Fatalf("%s never appeared", args[0])
}
